import { VERSION } from '../../platform/version';
import { hashOf, type StageCache } from '../cache';
import { runsScript } from '../catalog';
import { isSolver } from '../definition';
import { decidingHashes } from '../frozen-case';
import { runGate } from './gate';
import { meshSources, runMesh } from './mesh';
import { runReport } from './report';
import { runSolve } from './solve';
import { executionOf } from './solving';
import { runSweep } from './sweep';
import type { StageResult, StageWork } from './work';

/** Settings that tell when and where a stage runs, and not what it gives. */
const NOT_DECIDING = [
  'needs',
  'description',
  'case',
  'mesh',
  'executor',
  'slurm',
  'max_concurrency',
];

async function sourcesOf(work: StageWork): Promise<unknown> {
  const { name, stage, record, inputs } = work;
  if (stage.kind === 'mesh') return meshSources({ ...work, stage });
  if (isSolver(stage)) {
    const frozen = record.cases[name];
    const ranks = executionOf({ ...work, stage }).slurm?.tasks ?? 1;
    return [frozen.parameters_file, decidingHashes(frozen, stage), ranks];
  }
  if (stage.kind === 'gate') return [...inputs.keys()];
  const shown = [...inputs.values()].map(({ status }) => [
    status.name,
    status.description,
    status.key,
  ]);
  return [record.file ?? record.pipeline, shown];
}

/** The hash of all that decides a stage's output. */
export async function keyOf(work: StageWork, cache: StageCache): Promise<string> {
  const settings = Object.entries(work.stage).filter(([key]) => !NOT_DECIDING.includes(key));
  const inputs = [...work.inputs.values()];
  return hashOf({
    settings: Object.fromEntries(settings),
    sources: await sourcesOf(work),
    inputs: await Promise.all(inputs.map(({ folder }) => cache.digest(folder))),
    kratos: (await work.services.kratos.require()).build.fingerprint,
    workbench: VERSION,
  });
}

/** A script may read any file, so no hash covers its inputs. */
export const isCacheable = ({ stage }: StageWork) => !runsScript(stage);

export async function runStage(work: StageWork): Promise<StageResult> {
  const { stage } = work;
  switch (stage.kind) {
    case 'mesh':
      return runMesh({ ...work, stage });
    case 'solve':
      return runSolve({ ...work, stage });
    case 'sweep':
      return runSweep({ ...work, stage });
    case 'gate':
      return runGate({ ...work, stage });
    case 'report':
      return runReport({ ...work, stage });
  }
}
