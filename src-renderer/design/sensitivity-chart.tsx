import type { Gradients } from '../../src-main/cases/interface/schema';
import { withoutToolAdvice } from '../client/hints';
import { StatusMark } from '../shell/controls/feedback';
import { formatNumber } from '../shell/format';
import { derivativeUnit, formatQuantity, type Term } from './terms';

interface ChartProps {
  output: Term;
  inputs: Term[];
  gradients: Gradients;
}

function Method({ output, gradients: { info, check, warnings } }: Omit<ChartProps, 'inputs'>) {
  const worst = Math.max(0, ...Object.values(check?.errors[output.name] ?? {}));
  const passed = check && worst <= check.tolerance;
  return (
    <div className="design-notes selectable">
      {check && (
        <p role="status" className="design-line">
          <StatusMark tone={passed ? 'ok' : 'error'} />
          {passed ? 'Agrees with' : 'Disagrees with'} central differences: off by{' '}
          {formatNumber(worst, 2)}, of {formatNumber(check.tolerance)} allowed
        </p>
      )}
      {warnings.map((warning) => (
        <p key={warning} className="design-warning">
          {withoutToolAdvice(warning)}
        </p>
      ))}
      <p className="soft">Method: {info.method}</p>
    </div>
  );
}

/** Derivatives have different units, so the bars show the effect of 1 % more of each input. */
export function SensitivityChart({ output, inputs, gradients }: ChartProps) {
  const derivatives = gradients.derivatives[output.name] ?? {};
  const rows = inputs.flatMap((input) => {
    const derivative = derivatives[input.name];
    if (typeof derivative !== 'number') return [];
    return { input, derivative, effect: (derivative * (input.value ?? 0)) / (output.value || 1) };
  });
  const largest = Math.max(...rows.map(({ effect }) => Math.abs(effect))) || 1;

  function describe(input: Term, effect: number): string {
    if (!input.value) return 'input is 0';
    if (!output.value) return formatQuantity(effect / 100, output.unit, 3);
    const rounded = Number(effect.toFixed(3));
    return `${rounded > 0 ? '+' : ''}${rounded} %`;
  }

  return (
    <>
      <table className="sensitivities selectable" aria-label={`Sensitivities of ${output.name}`}>
        <thead>
          <tr>
            <th>Input</th>
            <th colSpan={2}>Change in size per +1 %</th>
            <th>Derivative</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ input, derivative, effect }) => (
            <tr key={input.name}>
              <th scope="row" className="truncate" title={input.name}>
                {input.name}
              </th>
              <td className="sensitivity-track" aria-hidden>
                <div
                  data-negative={effect < 0}
                  style={{ width: `${(50 * Math.abs(effect)) / largest}%` }}
                />
              </td>
              <td>{describe(input, effect)}</td>
              <td>
                {formatNumber(derivative)}{' '}
                <span className="soft">
                  {derivativeUnit(output.unit, input.isUnitKnown ? input.unit : null)}
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Method output={output} gradients={gradients} />
    </>
  );
}
