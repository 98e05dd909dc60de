import { grids } from '../grids';
import { compareFields, type FieldQuery } from './differences';
import { dominantFrequency } from './frequency';
import { sampleLine, type LineQuery } from './line';

/** These run in the compute process. */
export const samplingTasks = {
  async sampleLine({ file, ...query }: { file: string } & LineQuery) {
    return sampleLine(await grids.read(file), query);
  },

  async compareFields(input: { reference: string; candidate: string } & FieldQuery) {
    return compareFields(
      await grids.read(input.reference),
      await grids.read(input.candidate),
      input,
    );
  },

  dominantFrequency({ times, columns }: { times: number[]; columns: number[][] }) {
    return dominantFrequency(times, columns);
  },
};

export type SamplingTasks = typeof samplingTasks;
