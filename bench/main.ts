import { availableParallelism, cpus } from 'node:os';
import { errorEstimates } from './estimates';
import type { Row } from './measure';
import { meshEditing } from './mesh-editing';
import { meshImport } from './mesh-import';
import { meshScale } from './mesh-scale';
import { gradientCosts } from './gradients';
import { largeMesh } from './meshes';
import { picking } from './picking';
import { unchangedPipeline } from './pipelines';
import { rendering } from './rendering';
import { playback } from './playback';
import { probing } from './probing';
import { longRuns, manySteps, runAndProbe } from './runs';
import { followedSession, liveField, sessionCalls } from './sessions';
import { slicing } from './slicing';
import { manyVariants, shortStudy } from './studies';
import { tenfold } from './tenfold';
import { toolList } from './tool-list';
import { validation } from './validation';

const BENCHMARKS: Record<string, () => Promise<Row[]>> = {
  small: runAndProbe,
  long: longRuns,
  steps: manySteps,
  large: largeMesh,
  editing: meshEditing,
  picking,
  probing,
  rendering,
  playback,
  slicing,
  validation,
  tenfold,
  study: shortStudy,
  variants: manyVariants,
  import: meshImport,
  scale: meshScale,
  session: sessionCalls,
  following: followedSession,
  field: liveField,
  gradients: gradientCosts,
  estimates: errorEstimates,
  pipeline: unchangedPipeline,
  tools: toolList,
};

function verdict({ ratio, goal }: Row): string {
  if (!goal) return ' | ';
  const isMet = 'atMost' in goal ? ratio <= goal.atMost : ratio >= goal.atLeast;
  const bound = 'atMost' in goal ? `≤ ${goal.atMost}` : `≥ ${goal.atLeast}`;
  return `${bound} | ${isMet ? 'met' : 'missed'}`;
}

process.env.OMP_NUM_THREADS ??= '1';
// Kratos and the peer were compiled when pip installed them. Our workers are at their first import.
delete process.env.PYTHONDONTWRITEBYTECODE;
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
if (!chosen.every((name) => name in BENCHMARKS)) {
  throw new Error(`Choose among: ${Object.keys(BENCHMARKS).join(', ')}`);
}

const machine = `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`;
console.log(`${machine}, solver threads: ${process.env.OMP_NUM_THREADS}\n`);
console.log('| Measure | Figures | Ratio | Goal | |\n|---|---|---|---|---|');
for (const name of chosen) {
  for (const row of await BENCHMARKS[name]()) {
    console.log(
      `| ${row.measure} | ${row.figures} | ${row.ratio.toPrecision(3)} | ${verdict(row)} |`,
    );
  }
}
