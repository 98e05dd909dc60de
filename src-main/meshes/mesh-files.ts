// The compute process's side of reading and writing .mdpa files.
import { writeFile } from 'node:fs/promises';
import { writeMdpaChunks } from '../mesh/formats/mdpa/write';
import { readMdpa, type MdpaFile, type SourceLines } from '../mesh/formats/mdpa/read';
import type { Mesh } from '../mesh/model';
import { FileCache, MEGABYTE } from './file-cache';
import type { MeshProblem } from './problem-schema';
import { summarizeMesh } from './summary';
import type { MeshSummary } from './summary-schema';
import { findProblems } from './validation';

/** Its meshes are shared between tasks, so no task may change one. */
export const meshFiles = new FileCache(readMdpa, 512 * MEGABYTE);

/** Keeps what `derive` gives for as long as the cache keeps that revision of the mesh. */
export function oncePerRevision<Result>(derive: (source: MdpaFile, file: string) => Result) {
  const results = new WeakMap<MdpaFile, Result>();
  return (source: MdpaFile, file: string): Result => {
    const result = results.get(source) ?? derive(source, file);
    results.set(source, result);
    return result;
  };
}

/** A task writes `draft`; `file` is where that will stand, for messages. */
export interface Destination {
  draft: string;
  file: string;
}

export interface Saved<Result> {
  result: Result;
  mesh: MeshSummary;
  problems: MeshProblem[];
  /** What the caller should know of the work itself. */
  notes: string[];
}

export interface Edited<Result> {
  mesh: Mesh;
  result: Result;
  notes?: string[];
  /** Of the file that the problems are said of, if its cells are still in their places. */
  lines?: SourceLines;
}

export async function saveMesh<Result>(
  { mesh, result, notes = [], lines }: Edited<Result>,
  { draft, file }: Destination,
): Promise<Saved<Result>> {
  await writeFile(draft, writeMdpaChunks(mesh));
  const problems = findProblems({ mesh, lines }, file);
  return { result, mesh: summarizeMesh(mesh, false), problems, notes };
}

export interface EditRequest<Options> extends Destination {
  source: string;
  options: Options;
}

/** Makes a task of a pure function that gives a changed mesh. */
export function editTask<Options, Result>(edit: (mesh: Mesh, options: Options) => Edited<Result>) {
  return async ({ source, options, ...destination }: EditRequest<Options>) =>
    saveMesh(edit((await meshFiles.read(source)).mesh, options), destination);
}
