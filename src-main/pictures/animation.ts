import type { z } from 'zod';
import { WorkbenchError } from '../platform/errors';
import type { ResultDependencies } from '../results/commands';
import { resolveSeries } from '../results/series';
import { orShown, resolveFile, resolveSource, type Source } from '../results/source';
import { findSeries } from './file-series';
import type { Drawing } from './pictures';
import type { animateSchema } from './schema';

const FRAMES_PER_SWING = 16;

type Input = z.output<typeof animateSchema>;

interface Plan extends Pick<Drawing, 'amplitudes' | 'sessionId'> {
  sources: Source[];
  notes: string[];
}

/** Evenly spaced, with the first and the last. */
function thin<Step>(steps: Step[], most: number): { kept: Step[]; notes: string[] } {
  if (steps.length <= most) return { kept: steps, notes: [] };
  const last = steps.length - 1;
  const place = (frame: number) => (most === 1 ? last : Math.round((frame * last) / (most - 1)));
  return {
    kept: Array.from({ length: most }, (_, frame) => steps[place(frame)]),
    notes: [`Shows ${most} of ${steps.length} steps, and the range is theirs; see max_frames.`],
  };
}

async function ofFiles(files: string, input: Input, { paths }: ResultDependencies): Promise<Plan> {
  const { job_id, session_id, mode, stage, model_part } = input;
  if ((job_id ?? session_id ?? mode ?? stage ?? model_part) !== undefined) {
    throw new WorkbenchError('InvalidArguments', 'Nothing else may choose among files.', {
      hint: 'Give either files alone, or job_id or session_id.',
    });
  }
  const series = await findSeries(files);
  const { kept, notes } = thin(series.files, input.max_frames);
  const sources = [];
  for (const file of kept) sources.push(await resolveFile(paths.resolve(file), paths));
  return { sources, notes: [...series.notes, ...notes] };
}

async function ofMode(input: Input, results: ResultDependencies): Promise<Plan> {
  if (!input.warp_by) {
    throw new WorkbenchError('InvalidArguments', 'A mode needs warp_by to swing.', {
      hint: 'Give warp_by: "DISPLACEMENT" and warp_factor: "auto".',
    });
  }
  const length = Math.min(FRAMES_PER_SWING, input.max_frames);
  return {
    sources: [await resolveSource(orShown(input, results.shown()), results)],
    amplitudes: Array.from({ length }, (_, frame) => Math.cos((2 * Math.PI * frame) / length)),
    notes: [],
  };
}

/** The frames that the arguments of results_animate name. */
export async function planAnimation(input: Input, results: ResultDependencies): Promise<Plan> {
  if (input.files) return ofFiles(input.files, input, results);
  if (input.mode !== undefined) return ofMode(input, results);
  const source = orShown(input, results.shown());
  const { steps } = await resolveSeries(source, results);
  const { kept, notes } = thin(steps, input.max_frames);
  return { sources: kept, notes, sessionId: source.session_id };
}
