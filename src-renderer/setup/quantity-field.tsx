import { useEffect, useState } from 'react';
import { call, describeError } from '../client/call';
import type { Dimension, ErrorDescription, Output } from '../client/types';
import { Row } from '../shell/controls/fields';
import { formatNumber, withUnit } from '../shell/format';
import { useCase } from '../stores/case';
import { prettyUnit } from '../viewer/units';

const PAUSE_MILLISECONDS = 150;

/** What a value is of: a dimension, or a Kratos variable. */
interface Measure {
  dimension?: Dimension;
  variable?: string;
}

interface Conversion {
  text?: string;
  converted?: Output<'convert_quantity'>;
  error?: ErrorDescription;
}

/** Asks again when the case changes, since its units may have been set. */
function useConversion(
  text: string,
  { dimension, variable }: Measure,
): Conversion & { unit: string } {
  const description = useCase((state) => state.description);
  const [conversion, setConversion] = useState<Conversion>({});
  const [unit, setUnit] = useState('');
  useEffect(() => {
    if (!description) return undefined;
    const asking = new AbortController();
    const convert = (value: string | number) =>
      call('convert_quantity', { case_dir: description.case_dir, value, dimension, variable });
    async function ask() {
      const label = (await convert(0)).unit;
      if (!asking.signal.aborted) setUnit(prettyUnit(label));
      return text === '' ? undefined : convert(text);
    }
    const timer = setTimeout(() => {
      ask().then(
        (converted) => asking.signal.aborted || setConversion({ text, converted }),
        (error) => asking.signal.aborted || setConversion({ text, error: describeError(error) }),
      );
    }, PAUSE_MILLISECONDS);
    return () => {
      asking.abort();
      clearTimeout(timer);
    };
  }, [text, dimension, variable, description]);
  return { ...conversion, unit };
}

function Outcome({ text, converted, error, unit }: Conversion & { unit: string }) {
  if (error) return <span className="quantity-error">{error.message}</span>;
  if (!converted || converted.value === Number(text)) return null;
  const { value } = converted;
  return `= ${withUnit(typeof value === 'number' ? formatNumber(value, 7) : value, unit)}`;
}

interface QuantityFieldProps extends Measure {
  label: string;
  placeholder?: string;
  value: string;
  onChange(text: string): void;
}

/** Takes a number in the case's unit, a quantity such as 5 kN, or a formula. */
export function QuantityField({
  label,
  placeholder,
  value,
  onChange,
  ...measure
}: QuantityFieldProps) {
  const conversion = useConversion(value.trim(), measure);
  const { error, text, unit } = conversion;
  const isRefused = error !== undefined && text === value.trim();
  // Beside "5 kN", the case's unit would read as a second one.
  const hasOwnUnit = Number.isNaN(Number(value));
  return (
    <Row
      label={label}
      note={
        <output aria-label={`${label} in the case's units`}>
          <Outcome {...conversion} />
        </output>
      }
    >
      <input
        className="input numeric"
        aria-label={label}
        aria-invalid={isRefused}
        title={isRefused ? error.message : 'A number, a quantity with its unit, or a formula.'}
        placeholder={placeholder}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onFocus={(event) => event.target.select()}
      />
      <span className="soft">{hasOwnUnit ? '' : unit}</span>
    </Row>
  );
}
