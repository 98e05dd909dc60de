import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { pathArgument } from '../platform/arguments';
import { WorkbenchError } from '../platform/errors';
import { MAX_LOG_BYTES, readBytes, readLines } from '../platform/log-file';
import { isInside, realPath } from '../platform/paths';
import type { Job } from './job';

const RECORD_FILES = ['stdout.log', 'events.jsonl', 'meta.json', 'manifest.json'];
const MAX_LISTED = 100_000;
// File times can be coarser than the clock.
const CLOCK_SLACK_SECONDS = 0.05;

export const artifactArguments = {
  name: pathArgument.optional(),
  offset: z.int().min(0).default(0).describe('In bytes, or in entries of the list'),
  max_bytes: z
    .int()
    .min(1)
    .max(MAX_LOG_BYTES * 16)
    .default(32_768),
};

export const artifactPageSchema = z.object({
  truncated: z.boolean(),
  next_offset: z.number().nullable(),
  artifacts: z.array(z.object({ name: z.string(), size: z.number() })).optional(),
  name: z.string().optional(),
  path: z.string().optional(),
  size: z.number().optional(),
  encoding: z.enum(['text', 'base64']).optional(),
  content: z.string().optional(),
  warnings: z.array(z.string()).optional(),
});

/** The job's own records, and what was written where it ran while it ran. */
export async function listArtifacts(job: Job): Promise<{ name: string; size: number }[]> {
  const { case_dir, created_at, started_at, finished_at } = job.meta;
  const from = (started_at ?? created_at) - CLOCK_SLACK_SECONDS;
  const until = (finished_at ?? Infinity) + CLOCK_SLACK_SECONDS;
  const artifacts = [];
  for (const name of RECORD_FILES) {
    artifacts.push({ name, size: (await stat(path.join(job.files.folder, name))).size });
  }
  const names = await readdir(case_dir, { recursive: true }).catch(() => []);
  for (const name of names
    .slice(0, MAX_LISTED)
    .sort(new Intl.Collator('en', { numeric: true }).compare)) {
    const stats = await stat(path.join(case_dir, name)).catch(() => undefined);
    const written = (stats?.mtimeMs ?? 0) / 1000;
    if (stats?.isFile() && written >= from && written <= until) {
      artifacts.push({ name: name.replaceAll(path.sep, '/'), size: stats.size });
    }
  }
  return artifacts;
}

function locateArtifact(job: Job, name: string): string {
  if (RECORD_FILES.includes(name)) return path.join(job.files.folder, name);
  const file = path.resolve(job.meta.case_dir, name);
  const isOwn = isInside(realPath(job.meta.case_dir), realPath(file));
  if (isOwn && existsSync(file)) return file;
  throw new WorkbenchError('ArtifactNotFound', `The job has no file "${name}".`, {
    status: 404,
    hint: 'Call get_job_artifact without a name for the list.',
  });
}

export async function readArtifact(job: Job, name: string, offset: number, length: number) {
  const file = locateArtifact(job, name);
  const stats = await stat(file);
  if (!stats.isFile()) {
    throw new WorkbenchError('NotAFile', `${name} is a folder.`, { hint: 'Name a file in it.' });
  }
  const page = await readFilePage(file, offset, length);
  return { name, ...page, warnings: warningsFor(job, stats.mtimeMs, name) };
}

export async function readFilePage(file: string, offset: number, length: number) {
  const { size } = await stat(file);
  const page = (encoding: 'text' | 'base64', content: string, end: number) => {
    const truncated = end < size;
    return { path: file, size, encoding, content, truncated, next_offset: truncated ? end : null };
  };
  const { bytes: head } = await readBytes(file, 0, 65_536);
  if (!head.includes(0) && !file.endsWith('.vtu')) {
    const { text, nextOffset } = await readLines(file, offset, length);
    return page('text', text, nextOffset);
  }
  const { bytes } = await readBytes(file, offset, length);
  return page('base64', bytes.toString('base64'), offset + bytes.length);
}

function warningsFor({ meta }: Job, modifiedMs: number, name: string): string[] {
  const isLater = modifiedMs / 1000 > (meta.finished_at ?? Infinity) + CLOCK_SLACK_SECONDS;
  return isLater && !RECORD_FILES.includes(name)
    ? ['This file was written after the job ended, so it is not what the job produced.']
    : [];
}
