// Reads every step's extremes in the background, for a colour range that holds over time.
import { call } from '../client/call';
import { coalesce } from '../client/scheduling';
import type { SurfaceField } from '../client/types';
import { useComparison } from '../stores/comparison';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { useResults, type ResultSource } from '../stores/results';
import { useSweeps, type Sweep } from '../stores/sweeps';
import { useView } from '../stores/view';
import { mergeRanges, variableKey, variableNameOf } from './fields';

/** Each report redraws the model, and is a chance to drop what is no longer wanted. */
const REPORT_MILLISECONDS = 400;

class Sweeper {
  private ranges = mergeRanges([]);
  private unreadable = 0;
  private readonly seen = new Set<string>();

  constructor(
    readonly source: ResultSource,
    readonly variable: string,
  ) {}

  private unseen(): string[] {
    const steps = this.source.frames.filter(({ mode }) => mode === undefined);
    const paths = steps.flatMap(({ files }) => files.map(({ path }) => path));
    return paths.filter((path) => !this.seen.has(path));
  }

  add(fields: SurfaceField[]) {
    const own = fields.filter((field) => variableKey(field) === this.variable);
    this.ranges = mergeRanges([this.ranges, ...own]);
  }

  async readSome() {
    const deadline = performance.now() + REPORT_MILLISECONDS;
    const variables = [variableNameOf(this.variable)];
    for (const file of this.unseen()) {
      if (performance.now() > deadline) return;
      await call('results_fields', { file, variables }).then(
        ({ fields }) => this.add(fields),
        () => this.unreadable++,
      );
      this.seen.add(file);
    }
  }

  report(): Sweep {
    const { source, variable, ranges, unreadable } = this;
    return { source, variable, ranges, unreadable, pending: this.unseen().length };
  }
}

let sweepers: Sweeper[] = [];

function sweeperOf({ source, variable, frame, pieces }: ResultContent): Sweeper[] {
  if (!variable || frame.mode !== undefined) return [];
  const key = variableKey(variable);
  const known = sweepers.find((each) => each.source === source && each.variable === key);
  const sweeper = known ?? new Sweeper(source, key);
  // A session keeps no steps, so those that were drawn count, but for one that may be taken back.
  if (source.kind === 'session' && frame.converged !== false) {
    sweeper.add(pieces.flatMap((piece) => piece.field ?? []));
  }
  return [sweeper];
}

function publish() {
  const sweeps = sweepers.map((sweeper) => sweeper.report());
  const before = useSweeps.getState().sweeps;
  const textOf = (sweep: Sweep) => JSON.stringify({ ...sweep, source: null });
  const isSame = (sweep: Sweep, index: number) =>
    sweep.source === before[index].source && textOf(sweep) === textOf(before[index]);
  if (sweeps.length !== before.length || !sweeps.every(isSame)) useSweeps.setState({ sweeps });
}

const refreshSweeps = coalesce(async () => {
  const shown = selectResults(useContent.getState());
  if (!useView.getState().spansAllSteps) sweepers = [];
  else if (shown) {
    const contents = [shown, useComparison.getState().content];
    sweepers = contents.flatMap((content) => (content ? sweeperOf(content) : []));
  }
  // A new sweep shows at once that it is not whole yet.
  if (sweepers.length !== useSweeps.getState().sweeps.length) publish();
  for (const sweeper of sweepers) await sweeper.readSome();
  publish();
  if (shown && useSweeps.getState().sweeps.some(({ pending }) => pending > 0)) refreshSweeps();
});

export function startSweeping() {
  useView.subscribe((now, before) => now.spansAllSteps !== before.spansAllSteps && refreshSweeps());
  useContent.subscribe((now, before) => now.content !== before.content && refreshSweeps());
  useComparison.subscribe(refreshSweeps);
  useResults.subscribe(refreshSweeps);
}
