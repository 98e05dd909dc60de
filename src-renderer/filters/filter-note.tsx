import { formatCount, formatNumber, withUnit } from '../shell/format';
import { useDisplayUnit } from '../viewer/use-appearance';
import type { Filtering } from './store';

const MEASURES = {
  length: { name: 'Length', power: 1, exponent: '' },
  area: { name: 'Area', power: 2, exponent: '²' },
  volume: { name: 'Volume', power: 3, exponent: '³' },
};
const COUNTED = { threshold: 'element', arrows: 'arrow', streamlines: 'streamline' };

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function useSummary({ filter: { kind }, replies }: Filtering): string {
  const { label, convert } = useDisplayUnit('DISPLACEMENT');
  if (kind === 'threshold' || kind === 'arrows' || kind === 'streamlines') {
    return formatCount(sum(replies.map(({ count = 0 }) => count)), COUNTED[kind]);
  }
  const measures = replies.flatMap(({ measure }) => measure ?? []);
  const sizes = Object.entries(MEASURES).flatMap(([measured, { name, power, exponent }]) => {
    const values = measures.filter((each) => each.kind === measured).map(({ value }) => value);
    const size = formatNumber(sum(values) * convert(1) ** power);
    return values.length > 0 ? [`${name} ${withUnit(size, label && label + exponent)}`] : [];
  });
  return sizes.length > 0 ? `${sizes.join(', ')}${kind === 'clip' ? ' of the cut' : ''}` : '';
}

/** What the filter on show came to, or why it shows nothing. */
export function FilterNote({ filtering }: { filtering: Filtering }) {
  const { replies, failure } = filtering;
  const summary = useSummary(filtering);
  const isEmpty = replies.every(({ empty_reason }) => empty_reason);
  const trouble = failure ? `Not filtered: ${failure}` : isEmpty && replies[0].empty_reason;
  return (
    <p role="status" className="filter-note" data-trouble={Boolean(trouble)}>
      {trouble || summary}
    </p>
  );
}
