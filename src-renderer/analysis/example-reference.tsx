import { formatNumber, withUnit } from '../shell/format';
import { useCase } from '../stores/case';
import { useExamples } from '../stores/examples';

/** The value to check an example's answer against. */
export function ExampleReference() {
  const folder = useCase((state) => state.description?.case_dir);
  const reference = useExamples((examples) => examples[folder ?? '']);
  if (!reference) return null;
  const { quantity, value, unit, source, tolerance } = reference;
  const margin = formatNumber(100 * tolerance);
  return (
    <p className="table-note example-reference selectable" role="note" aria-label="Reference value">
      <strong>
        {quantity}: {withUnit(formatNumber(value, 5), unit)}
      </strong>{' '}
      is the reference for this example's original inputs, to within {margin} %. {source}.
    </p>
  );
}
