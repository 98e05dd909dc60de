import { Crosshair } from 'lucide-react';
import type { Vector3 } from '../client/types';
import { IconButton } from '../shell/controls/button';
import { isNumber } from '../shell/controls/number-input';
import { TextInput } from '../shell/controls/text-input';
import { formatNumber } from '../shell/format';
import { useProbe } from '../stores/probe';

/** Numbers are parted by spaces, or by commas with or without them, but not both ways at once. */
export function parsePoint(text: string): Vector3 | null {
  const inner = text.replace(/^[[(]\s*|\s*[\])]$/g, '');
  // "1,5 2,5" has decimal commas, and must not be read as other numbers.
  const words = inner.split(inner.includes(', ') ? /\s*, +/ : inner.includes(' ') ? /\s+/ : ',');
  if (words.length < 2 || words.length > 3 || !words.every(isNumber)) return null;
  const [x, y, z = 0] = words.map(Number);
  return [x, y, z];
}

export function formatPoint(point: number[], digits = 6): string {
  return point.map((value) => formatNumber(value, digits)).join(', ');
}

/** The undeformed place of what was last clicked in the viewport. */
export function useProbedPoint(): Vector3 | null {
  return useProbe(({ result }) => result?.readings.at(0)?.coordinates ?? null);
}

interface PointInputProps {
  label: string;
  value: Vector3 | null;
  /** Null when the field was emptied. */
  onChange(point: Vector3 | null): void;
}

export function PointInput({ label, value, onChange }: PointInputProps) {
  return (
    <label className="analysis-field">
      {label}
      <TextInput
        label={`${label} (x, y, z)`}
        value={value ? formatPoint(value) : ''}
        placeholder="x, y, z"
        width={140}
        accepts={(text) => parsePoint(text) !== null}
        onCommit={(text) => onChange(parsePoint(text))}
      />
    </label>
  );
}

/** A point that can also be taken from the probe. */
export function PickedPointInput(props: PointInputProps) {
  const probed = useProbedPoint();
  return (
    <div className="analysis-field">
      <PointInput {...props} />
      <IconButton
        icon={Crosshair}
        label={`${props.label} the point clicked in the view`}
        isDisabled={!probed}
        onPress={() => props.onChange(probed)}
      />
    </div>
  );
}
