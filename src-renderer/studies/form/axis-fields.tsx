import { Plus } from 'lucide-react';
import { useCallback } from 'react';
import type { CaseDescription } from '../../client/types';
import { Button } from '../../shell/controls/button';
import { Choice, optionsOf } from '../../shell/controls/choice';
import { formatCount, withUnit } from '../../shell/format';
import { formatSetting } from '../../shell/tree/tree-node';
import { axisUnit } from '../axes';
import { formatCell } from '../columns';
import { axisEnds, axisValues, newAxis, scaleOf, type AxisDraft } from './axis-draft';
import type { CaseValue } from './case-values';
import { Card, Reading, TextBox } from './form-parts';

const SPACINGS = optionsOf({ linear: 'Range', log: 'Logarithmic range', list: 'List' });
const MOST_PREVIEWED = 8;

function previewOf(values: unknown[], unit: string): string {
  const texts = values.map((each) =>
    typeof each === 'number' ? formatCell(each) : formatSetting(each),
  );
  if (texts.length > MOST_PREVIEWED) texts.splice(4, texts.length - 5, '…');
  return `${formatCount(values.length, 'value')}: ${withUnit(texts.join(', '), unit)}`;
}

interface SharedProps {
  values: CaseValue[];
  description: CaseDescription;
  /** Only the ends of a range are asked for. */
  isSampled: boolean;
}

interface AxisProps extends SharedProps {
  axis: AxisDraft;
  onChange(axis: AxisDraft): void;
}

function AxisFields({ axis, values, description, isSampled, onChange }: AxisProps) {
  const { target } = axis;
  const spacing = isSampled ? scaleOf(axis) : axis.spacing;
  const unit = axisUnit(target, description);
  const box = (key: 'list' | 'from' | 'to' | 'count') => ({
    value: axis[key],
    onChange: (text: string) => onChange({ ...axis, [key]: text }),
  });
  const read = useCallback(async () => {
    if (!isSampled) return previewOf(await axisValues(axis, description), unit);
    const ends = await axisEnds(axis, description);
    return `Between ${withUnit(ends.map(formatCell).join(' and '), unit)}`;
  }, [axis, description, isSampled, unit]);
  return (
    <>
      <div className="study-line" title={`${target.file}: ${target.pointer}`}>
        <Choice
          label="Value to vary"
          value={values.indexOf(target)}
          options={values.map(({ label }, id) => ({ id, label }))}
          onChange={(id) => onChange(newAxis(values[id]))}
        />
        <span className="soft truncate">now {withUnit(formatSetting(target.value), unit)}</span>
      </div>
      <div className="study-line">
        {typeof target.value === 'number' && (
          <Choice
            label="Spacing"
            value={spacing}
            options={SPACINGS.filter(({ id }) => !isSampled || id !== 'list')}
            onChange={(chosen) => onChange({ ...axis, spacing: chosen })}
          />
        )}
        {spacing === 'list' ? (
          <TextBox label="Values" {...box('list')} />
        ) : (
          <>
            from <TextBox label="From" {...box('from')} />
            to <TextBox label="To" {...box('to')} />
          </>
        )}
        {spacing !== 'list' && !isSampled && (
          <>
            with <TextBox label="Number of values" width={56} {...box('count')} /> values
          </>
        )}
      </div>
      <Reading read={read} />
    </>
  );
}

interface AxisListProps extends SharedProps {
  value: AxisDraft[];
  onChange(axes: AxisDraft[]): void;
}

export function AxisList({ value: axes, onChange, ...shared }: AxisListProps) {
  const unused = shared.values.find((each) => !axes.some(({ target }) => target === each));
  return (
    <>
      {axes.map((axis, index) => (
        <Card
          key={index}
          label={`Axis ${index + 1}`}
          onRemove={axes.length > 1 ? () => onChange(axes.toSpliced(index, 1)) : undefined}
        >
          <AxisFields {...shared} axis={axis} onChange={(now) => onChange(axes.with(index, now))} />
        </Card>
      ))}
      {unused && (
        <Button variant="quiet" icon={Plus} onPress={() => onChange([...axes, newAxis(unused)])}>
          Vary another value
        </Button>
      )}
    </>
  );
}
