import { NumberInput } from '../shell/controls/number-input';
import { digitsToResolve, formatNumber } from '../shell/format';
import type { Range } from '../stores/view';
import { NO_UNIT, type DisplayUnit } from '../viewer/display-units';

const SLIDER_STEPS = 200;

interface ValueSliderProps {
  label: string;
  /** These two are in the case's own unit. */
  range: Range;
  value: number;
  unit?: DisplayUnit;
  /** Undefined when the field was emptied. */
  onChange(value: number | undefined): void;
}

export function ValueSlider({ label, range, value, unit = NO_UNIT, onChange }: ValueSliderProps) {
  const [min, max] = range;
  const { convert } = unit;
  const fromShown = (shown: number) => (shown - convert(0)) / (convert(1) - convert(0));
  const text = formatNumber(convert(value), digitsToResolve(convert(min), convert(max)));
  const slide = (share: number) => onChange(min * (1 - share) + max * share);
  return (
    <div className="filter-setting">
      <span className="soft">{label}</span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        max={SLIDER_STEPS}
        value={Math.round((SLIDER_STEPS * (value - min)) / (max - min)) || 0}
        onChange={({ target }) => slide(target.valueAsNumber / SLIDER_STEPS)}
      />
      <NumberInput
        label={label}
        width={76}
        value={text}
        onCommit={(typed) => onChange(typed === null ? undefined : fromShown(typed))}
      />
      {unit.label && <span className="soft">{unit.label}</span>}
    </div>
  );
}
