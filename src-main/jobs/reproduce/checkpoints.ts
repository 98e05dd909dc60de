import { stat } from 'node:fs/promises';
import path from 'node:path';
import type { Compute } from '../../platform/compute-process';
import { WorkbenchError } from '../../platform/errors';
import type { FileTasks } from '../../platform/file-tasks';
import type { Job } from '../job';
import type { Checkpoint, CheckpointRecord } from './schema';

export async function isIntact(record: CheckpointRecord, compute: Compute<FileTasks>) {
  const hashes = await compute.run('hashFiles', { files: [record.file] }).catch(() => undefined);
  return hashes?.[0] === record.sha256;
}

export async function describeCheckpoint(
  { meta }: Job,
  record: CheckpointRecord,
  compute: Compute<FileTasks>,
): Promise<Checkpoint> {
  const stats = await stat(record.file).catch(() => undefined);
  // In a case's own folder, a later run writes files of the same name and size.
  const available =
    stats?.size === record.size && (meta.isolated || (await isIntact(record, compute)));
  const file = path.relative(meta.case_dir, record.file).replaceAll(path.sep, '/');
  return { ...record, file, path: record.file, available };
}

/** By its path, file or label, or the word "latest". */
export function findCheckpoint({ meta, ledger }: Job, name: string): CheckpointRecord {
  const { checkpoints } = ledger;
  const found = checkpoints.findLast(
    ({ file, label }) =>
      ['latest', label, path.basename(file)].includes(name) ||
      path.resolve(meta.case_dir, name) === file,
  );
  if (found) return found;
  const labels = checkpoints.slice(-10).map(({ label }) => label);
  throw new WorkbenchError('NotFound', `Job ${meta.job_id} has no checkpoint "${name}".`, {
    status: 404,
    hint:
      labels.length > 0
        ? `Its last labels are ${labels.join(', ')}; job_checkpoints lists all.`
        : 'It saved none. Call configure_checkpoints before a run.',
  });
}
