// The service's side of every tool that writes an .mdpa file.
import { writeFile } from 'node:fs/promises';
import { z } from 'zod';
import { pathArgument } from '../platform/arguments';
import type { Actor } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import { realPath } from '../platform/paths';
import type { SharedFiles } from '../platform/shared-files';
import type { Destination, Saved } from './mesh-files';
import { meshProblemSchema, type MeshProblem } from './problem-schema';
import { meshSummarySchema } from './summary-schema';

export const meshPath = pathArgument.describe('An .mdpa file');
export const typeName = z.string().min(1).max(200);
export const overwriteArgument = z.boolean().default(false).describe('Replace an existing output');

export const outputArguments = {
  output: pathArgument.nullish().describe('Another .mdpa file to write; in place by default'),
  overwrite: overwriteArgument,
};

/** Reply keys of a written mesh whose arrays are lists, not data. */
export const WRITTEN_LISTS = ['properties_ids', 'ids'] as const;

export function writtenSchema<Result extends z.ZodType>(result: Result) {
  return z.object({
    written_to: z.string(),
    in_place: z.boolean(),
    result,
    mesh: meshSummarySchema,
    valid: z.boolean(),
    issues: z.array(z.string()),
    warnings: z.array(z.string()),
    problems: z.array(meshProblemSchema),
  });
}

export function verdict(problems: MeshProblem[]) {
  const texts = (severity: MeshProblem['severity']) =>
    problems
      .filter((problem) => problem.severity === severity)
      .map(({ message, hint }) => `${message} ${hint}`);
  const issues = texts('error');
  return { valid: issues.length === 0, issues, warnings: texts('warning'), problems };
}

export function refuseOtherExtension(file: string): void {
  if (file.endsWith('.mdpa')) return;
  throw new WorkbenchError('InvalidPath', `${file} does not end in .mdpa.`, {
    hint: 'Kratos finds a mesh only under that extension. Name a file such as mesh.mdpa.',
  });
}

/** `path` is the mesh that is edited, if there is one. */
export type WriteTarget = { overwrite?: boolean } & (
  { path: string; output?: string | null } | { path?: undefined; output: string }
);

/** One undoable write. A mesh with problems is still written, and the reply lists them. */
export async function writeMesh<Result>(
  files: SharedFiles,
  actor: Actor,
  target: WriteTarget,
  produce: (destination: Destination) => Promise<Saved<Result>>,
  /** Texts of other files, which change along with the mesh. */
  companions: Record<string, string> = {},
) {
  const file = target.path === undefined ? target.output : (target.output ?? target.path);
  const inPlace = target.path !== undefined && realPath(file) === realPath(target.path);
  refuseOtherExtension(file);
  if (!inPlace) await files.claimOutput(actor, file, target.overwrite === true);
  const saved = await files.writeAll(
    actor,
    [file, ...Object.keys(companions)],
    async ([draft, ...others]) => {
      await Promise.all(
        Object.values(companions).map((text, index) => writeFile(others[index], text)),
      );
      return produce({ draft, file });
    },
  );
  const { result, mesh, problems, notes } = saved.result;
  const found = verdict(problems);
  const warnings = [...notes, ...found.warnings];
  return { written_to: file, in_place: inPlace, result, mesh, ...found, warnings };
}
