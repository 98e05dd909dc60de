import { useState } from 'react';
import type { Vector3 } from '../client/types';
import { Checkbox, ChoiceField, Row, VectorField } from '../shell/controls/fields';

export const AXES = ['x', 'y', 'z'] as const;
export type Axis = (typeof AXES)[number];

const OTHER = 'Other…';

const ALONG_AXES = AXES.flatMap((name, axis) =>
  [1, -1].map((sign) => ({
    label: `${sign > 0 ? '+' : '−'}${name.toUpperCase()}`,
    axis,
    vector: [0, 0, 0].with(axis, sign) as Vector3,
  })),
);

interface DirectionProps {
  label: string;
  axes: readonly Axis[];
  value: Vector3 | null;
  onChange(value: Vector3): void;
}

export function DirectionField({ label, axes, value, onChange }: DirectionProps) {
  const [wantsOther, setWantsOther] = useState(false);
  const offered = ALONG_AXES.filter(({ axis }) => axes.includes(AXES[axis]));
  const along = offered.find(({ vector }) => vector.join() === value?.join());
  const isOther = wantsOther || (value !== null && !along);

  function choose(id: string) {
    setWantsOther(id === OTHER);
    onChange(offered.find((each) => each.label === id)?.vector ?? value ?? offered[0].vector);
  }

  const labels = [...offered.map((each) => each.label), ...(axes.length > 1 ? [OTHER] : [])];
  return (
    <>
      <ChoiceField
        label={label}
        placeholder="Choose…"
        options={labels.map((id) => ({ id, label: id }))}
        value={isOther ? OTHER : (along?.label ?? null)}
        onChange={choose}
      />
      {isOther && value && (
        <VectorField
          label="Vector"
          note="Its length does not count."
          axes={axes.length}
          value={value}
          onChange={(vector) => {
            setWantsOther(true);
            onChange(vector);
          }}
        />
      )}
    </>
  );
}

interface AxesProps {
  label: string;
  axes: readonly Axis[];
  value: Axis[];
  onChange(value: Axis[]): void;
}

export function AxesField({ label, axes, value, onChange }: AxesProps) {
  return (
    <Row label={label}>
      <div className="axis-boxes" role="group" aria-label={label}>
        {axes.map((axis) => (
          <Checkbox
            key={axis}
            label={axis.toUpperCase()}
            value={value.includes(axis)}
            onChange={(isOn) =>
              onChange(axes.filter((each) => (each === axis ? isOn : value.includes(each))))
            }
          />
        ))}
      </div>
    </Row>
  );
}
