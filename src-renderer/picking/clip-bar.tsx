import { ArrowLeftRight, X } from 'lucide-react';
import { ActionButton } from '../shell/action-button';
import { IconButton } from '../shell/controls/button';
import { NumberInput } from '../shell/controls/number-input';
import { Segments } from '../shell/controls/segments';
import { digitsToResolve, formatNumber } from '../shell/format';
import { useCamera } from '../stores/camera';
import { changeClip, clipAcross, toggleClip } from '../stores/clip';
import { useContent } from '../stores/content';
import { useView } from '../stores/view';

const AXES = ['X', 'Y', 'Z'];
const SLIDER_STEPS = 200;

export function ClipBar() {
  const clip = useView((view) => view.clip);
  const bounds = useCamera((state) => state.bounds);
  const showsModel = useContent(({ content }) => content?.kind === 'model');
  if (!clip || !bounds || !showsModel) return null;
  const { axis, position } = clip;
  const [min, max] = [bounds.min[axis], bounds.max[axis]];
  const options = AXES.map((id, each) => ({
    id,
    label: id,
    isDisabled: bounds.min[each] === bounds.max[each],
  }));
  return (
    <section className="viewer-card clip-bar" aria-label="Clip plane">
      <Segments
        label="Clip axis"
        value={AXES[axis]}
        options={options}
        onChange={(id) => clipAcross(AXES.indexOf(id))}
      />
      <input
        type="range"
        aria-label="Move the clip plane"
        max={SLIDER_STEPS}
        value={Math.round((SLIDER_STEPS * (position - min)) / (max - min)) || 0}
        onChange={({ target }) =>
          changeClip({ position: min + ((max - min) * target.valueAsNumber) / SLIDER_STEPS })
        }
      />
      <NumberInput
        label="Clip position"
        width={68}
        value={formatNumber(position, digitsToResolve(min, max))}
        onCommit={(typed) => typed !== null && changeClip({ position: typed })}
      />
      <ActionButton id="flipClip" icon={ArrowLeftRight} />
      <IconButton icon={X} label="Stop clipping" onPress={toggleClip} />
    </section>
  );
}
