// What solves and sweeps share.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Execution } from '../../jobs/execution';
import { WorkbenchError } from '../../platform/errors';
import { toolCaller } from '../../reports/tools';
import { toCsv } from '../../results/csv';
import type { Measured } from '../../studies/schema';
import type { SolverStage } from '../definition';
import { writeStageCase } from '../frozen-case';
import type { Row } from '../schema';
import { detachedContext, type StageTools } from '../services';
import { MESH_FILE } from './mesh';
import type { StageWork } from './work';

type SolverWork = StageWork<SolverStage>;

/** No other stage or run has this folder, so it tells which job or study is this stage's. */
export const caseFolderOf = ({ folder }: StageWork) => path.join(folder, 'case');

export function callerFor({ services, record }: StageWork) {
  return toolCaller<StageTools>(services.commands, detachedContext(record.actor));
}

/** The run's arguments come before the stage's settings, and those before the file's. */
export function executionOf({ stage, record }: SolverWork): Execution {
  const layers = [record.execution, stage, record.definition];
  const implied = layers.map(({ executor, slurm }) => executor ?? (slurm && 'slurm'));
  if (implied.find(Boolean) !== 'slurm') return { executor: 'local' };
  const slurm = { ...record.definition.slurm, ...stage.slurm, ...record.execution.slurm };
  return { executor: 'slurm', slurm };
}

/** Writes the stage's case, and gives the arguments that run it. */
export async function prepareCase(work: SolverWork) {
  const { name, stage, record, inputs, services } = work;
  const frozen = record.cases[name];
  const source = stage.mesh && inputs.get(stage.mesh);
  const mesh = source ? path.join(source.folder, MESH_FILE) : undefined;
  const case_dir = caseFolderOf(work);
  await writeStageCase(frozen, { name, stage, mesh }, services, case_dir);
  work.signal.throwIfAborted();
  return { case_dir, parameters_file: frozen.parameters_file, ...executionOf(work) };
}

/** Every response has a key, so that one that was not measured shows as missing. */
export function readResponses({ responses }: SolverStage, measured: Record<string, Measured>) {
  const values: Row['values'] = {};
  const warnings: string[] = [];
  let failure: WorkbenchError | undefined;
  for (const { name } of responses) {
    const found = measured[name] ?? { error: 'It was not measured.' };
    const isNumber = 'value' in found && Number.isFinite(found.value);
    values[name] = isNumber ? found.value : null;
    if (isNumber) {
      warnings.push(...(found.warnings ?? []).map((warning) => `${name}: ${warning}`));
      continue;
    }
    const cause = 'error' in found ? found.error : 'It is not a finite number.';
    failure ??= new WorkbenchError('ResponseFailed', `Response "${name}" has no value. ${cause}`, {
      hint: "Mend the stage's responses.",
    });
  }
  return { values, warnings, failure };
}

export function writeTable({ folder }: StageWork, rows: Row[]): Promise<void> {
  const lines = rows.map(({ parameters, values, job_id, outcome }, variant) => {
    const inputs = Object.entries(parameters).map(([name, value]) => [
      Object.hasOwn(values, name) ? `${name} (set)` : name,
      typeof value === 'object' ? JSON.stringify(value) : value,
    ]);
    return { variant, job_id, outcome, ...Object.fromEntries(inputs), ...values };
  });
  return writeFile(path.join(folder, 'results.csv'), toCsv(lines));
}
