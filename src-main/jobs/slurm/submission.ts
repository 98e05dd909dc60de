import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { LauncherCommand } from '../../kratos/launcher-process';
import type { JobFiles, JobManifest } from '../job-files';
import { complaintIn, requireProgram, slurmEnvironment } from './programs';
import { resourceOptions, slurmRefusal } from './request';

const SCRIPT = 'batch.sh';
const RECEIPT = 'sbatch.log';

// Only one shell can create the receipt, so only one submits. It outlives the service, so the id
// is recorded even if that dies meanwhile.
const SUBMIT_ONCE = `set -C; exec >${RECEIPT} 2>&1; "$@"; echo "exit status $?"`;

export interface Receipt {
  slurmId?: string;
  refusal?: string;
  /** When sbatch was last heard of, in seconds since 1970. */
  writtenAt: number;
}

export const slurmName = ({ folder }: JobFiles) => `kratos-${path.basename(folder)}`;

export const receiptFile = ({ folder }: JobFiles) => path.join(folder, RECEIPT);

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Slurm expands %j and the like anywhere in an output's path, unless that has a backslash. */
const literalPattern = (file: string) => file.replace(/[%\\]/g, '\\$&');

function batchScript(python: string, folder: string): string {
  const supervisor = [python, '-u', '-m', 'kratos_workbench', 'batch', folder];
  return [
    '#!/bin/sh',
    "# On Slurm's signal the solver ends, and the supervisor stays to record that.",
    'trap : TERM',
    supervisor.map(quoted).join(' '),
    '',
  ].join('\n');
}

export async function readReceipt(files: JobFiles): Promise<Receipt> {
  const file = receiptFile(files);
  const [text, { mtimeMs }] = await Promise.all([readFile(file, 'utf8'), stat(file)]);
  const slurmId = /^(\d+)(;.*)?\n/m.exec(text)?.[1];
  const failure = /^exit status [1-9]\d*$/m.exec(text);
  const refusal = failure && !slurmId ? complaintIn(text.slice(0, failure.index)) : undefined;
  return { slurmId, refusal, writtenAt: mtimeMs / 1000 };
}

/** Hands a prepared job to Slurm, unless that was ever done. Throws Slurm's refusal. */
export async function submitJob(files: JobFiles, command: LauncherCommand): Promise<void> {
  const manifest = JSON.parse(await readFile(files.manifest, 'utf8')) as JobManifest;
  await writeFileAtomic(path.join(files.folder, SCRIPT), batchScript(command.python, files.folder));
  const sbatch = [
    requireProgram('sbatch'),
    '--parsable',
    // A second start would write over what the first has computed.
    '--no-requeue',
    '--export=ALL',
    `--job-name=${slurmName(files)}`,
    `--output=${literalPattern(files.log)}`,
    '--open-mode=append',
    ...resourceOptions(manifest.slurm ?? {}, manifest.omp_threads),
    SCRIPT,
  ];
  const shell = spawn('/bin/sh', ['-c', SUBMIT_ONCE, 'sh', ...sbatch], {
    cwd: files.folder,
    env: slurmEnvironment(command.environment),
    detached: true,
    stdio: 'ignore',
  });
  await once(shell, 'exit');
  const { refusal } = await readReceipt(files);
  if (refusal !== undefined) throw slurmRefusal(refusal);
}
