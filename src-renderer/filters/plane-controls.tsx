import { ArrowLeftRight } from 'lucide-react';
import type { FilterOf } from '../client/types';
import { IconButton } from '../shell/controls/button';
import { Segments } from '../shell/controls/segments';
import type { ResultContent } from '../stores/content';
import { useDisplayUnit } from '../viewer/use-appearance';
import { centerOf, dot, normalize, scale } from '../viewer/vectors';
import { modelBounds, planeAcross, toVector } from './choices';
import { setFilter } from './store';
import { ValueSlider } from './value-slider';

const AXES = ['X', 'Y', 'Z'];

interface PlaneProps {
  filter: FilterOf<'slice' | 'clip'>;
  content: ResultContent;
}

export function PlaneAxis({ filter, content }: PlaneProps) {
  const { min, max } = modelBounds(content);
  const along = AXES.filter((_, axis) => filter.normal[axis]);
  const flip = () => setFilter({ ...filter, normal: filter.normal.map((share) => -share) });
  return (
    <>
      <Segments
        label="Normal"
        value={along.join('')}
        options={AXES.map((id, axis) => ({ id, label: id, isDisabled: min[axis] === max[axis] }))}
        onChange={(id) => setFilter({ ...filter, ...planeAcross(AXES.indexOf(id), content) })}
      />
      {filter.kind === 'clip' && (
        <IconButton icon={ArrowLeftRight} label="Keep the other side" onPress={flip} />
      )}
    </>
  );
}

/** For a plane across an axis, its position is that coordinate whichever way it faces. */
export function PlanePosition({ filter, content }: PlaneProps) {
  const unit = useDisplayUnit('DISPLACEMENT');
  const bounds = modelBounds(content);
  const normal = normalize(toVector(filter.normal));
  const direction = scale(normal, Math.sign(normal.find(Boolean) ?? 1));
  const reach = (pick: typeof Math.min) =>
    direction.reduce(
      (sum, share, axis) => sum + pick(share * bounds.min[axis], share * bounds.max[axis]),
      0,
    );
  return (
    <ValueSlider
      label="Position"
      unit={unit}
      range={[reach(Math.min), reach(Math.max)]}
      value={dot(filter.point ? toVector(filter.point) : centerOf(bounds), direction)}
      onChange={(at) =>
        setFilter({ ...filter, point: at === undefined ? undefined : scale(direction, at) })
      }
    />
  );
}
