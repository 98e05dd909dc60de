import { withoutToolAdvice } from '../client/hints';
import type { Output } from '../client/types';
import { NumberInput } from '../shell/controls/number-input';
import { formatNumber } from '../shell/format';
import { useAnalysis } from './store';

type Frequency = Output<'results_time_history'>['dominant_frequency'];

/** `details` follow the frequency, if there is one. */
export function describeFrequency(found: Frequency, timeUnit: string, details: string): string {
  const note = withoutToolAdvice(found.note);
  if (found.frequency_hz === null) return note;
  const frequency = `${formatNumber(found.frequency_hz)} ${timeUnit ? 'Hz' : 'per unit of time'}`;
  return `Dominant frequency ${frequency}, ${details}. ${note}`;
}

export function FromTimeInput() {
  const fromTime = useAnalysis((state) => state.fromTime);
  return (
    <label className="analysis-field">
      History from time
      <NumberInput
        label="History from time"
        value={String(fromTime ?? '')}
        placeholder="start"
        width={70}
        onCommit={(time) => useAnalysis.setState({ fromTime: time })}
      />
    </label>
  );
}
