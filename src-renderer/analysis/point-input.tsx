import { Crosshair } from 'lucide-react';
import type { Vector3 } from '../client/types';
import { IconButton } from '../shell/controls/button';
import { TextInput } from '../shell/controls/text-input';
import { formatNumber } from '../shell/format';
import { useCase } from '../stores/case';
import { useProbe } from '../stores/probe';
import { unitOf } from '../viewer/units';
import { parsePoint } from './parse-point';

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
  const unit = useCase((state) => unitOf('LENGTH', state.description));
  return (
    <label className="analysis-field">
      {label}
      <TextInput
        label={`${label} (x, y, z)`}
        value={value ? formatPoint(value) : ''}
        placeholder="x, y, z"
        width={140}
        accepts={(text) => parsePoint(text, unit) !== null}
        onCommit={(text) => onChange(parsePoint(text, unit))}
      />
      {unit}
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
