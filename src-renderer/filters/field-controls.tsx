import type { FilterOf } from '../client/types';
import { Choice } from '../shell/controls/choice';
import { NumberInput } from '../shell/controls/number-input';
import type { ResultContent } from '../stores/content';
import { useDisplayUnit } from '../viewer/use-appearance';
import { filterOn, operandsOf, type Operand } from './choices';
import { wholeRange } from './load-filtered';
import { setFilter } from './store';
import { ValueSlider } from './value-slider';

type FieldFilter = FilterOf<'isosurface' | 'threshold' | 'arrows' | 'streamlines'>;

interface FieldProps<Kind extends FieldFilter['kind'] = FieldFilter['kind']> {
  filter: FilterOf<Kind>;
  content: ResultContent;
}

const MOST = { arrows: 10_000, streamlines: 200, scale: 1000 };

const keyOf = ({ id, variable }: Operand) => `${variable.association}:${id}`;

function chosenOperand({ filter, content }: FieldProps): Operand | undefined {
  const named = operandsOf(filter.kind, content).filter(({ id }) => id === filter.variable);
  const wanted = (filter.kind === 'threshold' && filter.association) || 'point';
  return named.find(({ variable }) => variable.association === wanted) ?? named.at(0);
}

export function OperandChoice({ filter, content }: FieldProps) {
  const operands = operandsOf(filter.kind, content);
  const chosen = chosenOperand({ filter, content });
  function choose(key: string) {
    const operand = operands.find((each) => keyOf(each) === key);
    if (operand) setFilter(filterOn(filter.kind, operand));
  }
  return (
    <Choice
      label="Filter by"
      placeholder={filter.variable}
      value={chosen ? keyOf(chosen) : null}
      options={operands.map((each) => ({
        id: keyOf(each),
        label: each.variable.association === 'cell' ? `${each.label} (by element)` : each.label,
      }))}
      onChange={choose}
    />
  );
}

export function LevelControls({ filter, content }: FieldProps<'isosurface' | 'threshold'>) {
  const name = chosenOperand({ filter, content })?.variable.name;
  const unit = useDisplayUnit((content.frame.mode === undefined && name) || '');
  const { filter: drawn, replies = [] } = content.filtering ?? {};
  const isDrawn = drawn && 'variable' in drawn && drawn.variable === filter.variable;
  const range = isDrawn ? wholeRange(replies) : null;
  if (!range) return null;
  if (filter.kind === 'isosurface') {
    return (
      <ValueSlider
        label="Value"
        {...{ range, unit }}
        value={filter.value ?? range[0] / 2 + range[1] / 2}
        onChange={(value) => setFilter({ ...filter, value })}
      />
    );
  }
  return (
    <>
      <ValueSlider
        label="From"
        {...{ range, unit }}
        value={filter.min ?? range[0]}
        onChange={(min) => setFilter({ ...filter, min })}
      />
      <ValueSlider
        label="To"
        {...{ range, unit }}
        value={filter.max ?? range[1]}
        onChange={(max) => setFilter({ ...filter, max })}
      />
    </>
  );
}

/** Zero or less goes back to the automatic choice. */
const upTo = (most: number, typed: number | null) =>
  typed !== null && typed > 0 ? Math.min(typed, most) : undefined;

export function DensityControls({ filter }: { filter: FilterOf<'arrows' | 'streamlines'> }) {
  const label = filter.kind === 'arrows' ? 'Arrows' : 'Seeds';
  function changeCount(typed: number | null) {
    const count = upTo(MOST[filter.kind], typed);
    setFilter(
      filter.kind === 'arrows' ? { ...filter, count } : { ...filter, count, seeds: undefined },
    );
  }
  return (
    <div className="filter-setting">
      <span className="soft">{label}</span>
      <NumberInput
        label={`${label}, at most`}
        placeholder="auto"
        width={60}
        wholeOnly
        value={String(filter.count ?? '')}
        onCommit={changeCount}
      />
      {filter.kind === 'arrows' && (
        <>
          <span className="soft">Scale</span>
          <NumberInput
            label="Arrow scale"
            placeholder="1"
            width={60}
            value={String(filter.scale ?? '')}
            onCommit={(typed) =>
              setFilter({ ...filter, scale: upTo(MOST.scale, typed), length_per_unit: undefined })
            }
          />
        </>
      )}
    </div>
  );
}
