import { Diff, Grid3x3 } from 'lucide-react';
import type { ErrorEstimate } from '../../src-main/cases/interface/schema';
import { withoutToolAdvice } from '../client/hints';
import { IconButton } from '../shell/controls/button';
import { formatCount, formatNumber } from '../shell/format';
import { RemoveButton } from './declare';
import { estimateError } from './requests';
import { showIndicator } from './show-fields';
import { formatPercent, formatQuantity, type Term } from './terms';

/** The bar's scale is logarithmic, from an error of 0.001 % to one of 100 %. */
const DECADES = 5;

function ErrorBar({ output, estimate }: { output: Term; estimate: ErrorEstimate }) {
  const { value, estimate: error } = estimate;
  const share = value === 0 ? null : Math.abs(error / value);
  const reach = 46 * Math.min(Math.max(1 + Math.log10(share ?? 1) / DECADES, 0.03), 1);
  const size = `± ${formatQuantity(Math.abs(error), output.unit, 2)}`;
  const text = share === null ? size : `${size} (${formatPercent(share)})`;
  return (
    <>
      <svg className="error-bar" viewBox="0 0 100 12" role="img" aria-label={`Error ${text}`}>
        <path d={`M${50 - reach} 1v10m0-5H${50 + reach}m0-5v10`} />
        <circle cx={50} cy={6} r={3.5} />
      </svg>
      <span className="truncate spacer">{text}</span>
    </>
  );
}

function Estimate({ output, estimate }: { output: Term; estimate: ErrorEstimate }) {
  const { corrected, method, leaves_out, warnings, indicator_field } = estimate;
  return (
    <>
      <div className="design-line">
        <ErrorBar output={output} estimate={estimate} />
        <IconButton
          icon={Grid3x3}
          label={`Show where the error of ${output.name} arises`}
          onPress={() => showIndicator(indicator_field)}
        />
      </div>
      <details className="soft selectable">
        <summary>Corrected: {formatQuantity(corrected, output.unit)}</summary>
        <p>{method}</p>
        <p>It leaves out:</p>
        <ul>
          {leaves_out.map((each) => (
            <li key={each}>{each}</li>
          ))}
        </ul>
      </details>
      {warnings.map((warning) => (
        <p key={warning} className="design-warning selectable">
          {withoutToolAdvice(warning)}
        </p>
      ))}
    </>
  );
}

interface OutputRowProps {
  output: Term;
  estimate?: ErrorEstimate;
  isDisabled: boolean;
}

export function OutputRow({ output, estimate, isDisabled }: OutputRowProps) {
  const { name, value, unit, nodes } = output;
  return (
    <li className="design-term" aria-label={name}>
      <div className="design-line">
        <span className="truncate spacer" title={name}>
          {name}
        </span>
        {nodes === null ? (
          <>
            <strong className="selectable">{value === null ? '–' : formatNumber(value, 6)}</strong>
            <span className="design-unit soft">{unit}</span>
            <IconButton
              icon={Diff}
              label={`Estimate the error of ${name}`}
              isDisabled={isDisabled || value === null}
              onPress={() => estimateError(name)}
            />
          </>
        ) : (
          <span className="soft">at {formatCount(nodes, 'node')}</span>
        )}
        <RemoveButton side="outputs" name={name} />
      </div>
      {estimate && <Estimate output={output} estimate={estimate} />}
    </li>
  );
}
