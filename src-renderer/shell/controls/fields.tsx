// The rows of a form. Unlike the inputs of toolbars, they report every keystroke.
import { useState, type ReactNode } from 'react';
import type { Vector3 } from '../../client/types';
import { Choice, type ChoiceProps } from './choice';
import { isNumber } from './number-input';
import './fields.css';

interface RowProps {
  label: string;
  /** A line below the control. */
  note?: ReactNode;
}

export function Row({ label, note, children }: RowProps & { children: ReactNode }) {
  return (
    <div className="form-row">
      <span className="form-label">{label}</span>
      <div className="form-control">{children}</div>
      {note && <div className="form-note">{note}</div>}
    </div>
  );
}

const RULES = {
  any: { demand: 'a number, such as 1.5', allows: () => true },
  positive: { demand: 'a number above zero, such as 1.5', allows: (value: number) => value > 0 },
  count: {
    demand: 'a whole number above zero',
    allows: (value: number) => Number.isInteger(value) && value > 0,
  },
};

interface NumberBoxProps {
  label: string;
  rule?: keyof typeof RULES;
  /** Makes it optional, and says what holds while it is empty. */
  placeholder?: string;
  /** NaN while it is empty or breaks the rule. */
  value: number;
  onChange(value: number): void;
}

export function NumberBox({ label, rule = 'any', placeholder, value, onChange }: NumberBoxProps) {
  const [draft, setDraft] = useState<{ text: string; value: number } | null>(null);
  const { demand, allows } = RULES[rule];
  const canonical = Number.isNaN(value) ? '' : String(value);
  const text = draft && Object.is(draft.value, value) ? draft.text : canonical;
  const isLeftOut = placeholder !== undefined && text.trim() === '';

  function type(typed: string) {
    const isAllowed = isNumber(typed.trim()) && allows(Number(typed));
    const read = isAllowed ? Number(typed) : NaN;
    setDraft({ text: typed, value: read });
    onChange(read);
  }

  return (
    <input
      className="input numeric"
      aria-label={label}
      aria-invalid={Number.isNaN(value) && !isLeftOut}
      title={`${label} takes ${demand}.`}
      placeholder={placeholder}
      spellCheck={false}
      value={text}
      onChange={(event) => type(event.target.value)}
      onFocus={(event) => event.target.select()}
    />
  );
}

/** The value of an optional number field, as an argument. */
export function optionalNumber(value: number): number | undefined {
  return Number.isNaN(value) ? undefined : value;
}

export function NumberField({ note, unit, ...box }: RowProps & NumberBoxProps & { unit?: string }) {
  return (
    <Row label={box.label} note={note}>
      <NumberBox {...box} />
      <span className="soft">{unit}</span>
    </Row>
  );
}

interface VectorFieldProps extends RowProps, Pick<NumberBoxProps, 'rule'> {
  /** How many components are shown. The others keep their values. */
  axes?: number;
  unit?: string;
  value: Vector3;
  onChange(value: Vector3): void;
}

export function VectorField(props: VectorFieldProps) {
  const { label, note, axes = 3, unit, rule, value, onChange } = props;
  return (
    <Row label={label} note={note}>
      {['X', 'Y', 'Z'].slice(0, axes).map((axis, index) => (
        <label key={axis} className="vector-component">
          <span aria-hidden>{axis}</span>
          <NumberBox
            label={`${label} ${axis}`}
            rule={rule}
            value={value[index]}
            onChange={(component) => onChange(value.with(index, component) as Vector3)}
          />
        </label>
      ))}
      <span className="soft">{unit}</span>
    </Row>
  );
}

interface TextFieldProps extends RowProps {
  /** More than one makes it a text area. */
  lines?: number;
  /** Makes it optional, and says what holds while it is empty. */
  placeholder?: string;
  value: string;
  onChange(value: string): void;
}

export function TextField(props: TextFieldProps) {
  const { label, note, lines = 1, placeholder, value, onChange } = props;
  const Box = lines > 1 ? 'textarea' : 'input';
  return (
    <Row label={label} note={note}>
      <Box
        className="input form-text"
        aria-label={label}
        aria-invalid={placeholder === undefined && value.trim() === ''}
        title={placeholder === undefined ? `${label} must be filled in.` : undefined}
        placeholder={placeholder}
        rows={lines}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </Row>
  );
}

export function ChoiceField<Id extends string | number>(props: RowProps & ChoiceProps<Id>) {
  const { note, ...choice } = props;
  return (
    <Row label={choice.label} note={note}>
      <Choice {...choice} />
    </Row>
  );
}

interface CheckboxProps {
  label: string;
  value: boolean;
  onChange(value: boolean): void;
}

export function Checkbox({ label, value, onChange }: CheckboxProps) {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

/** A form's values, and `field(key)`: the props that tie a control to one of them. */
export function useFields<Values extends object>(initial: Values) {
  const [values, setValues] = useState(initial);
  function field<Key extends keyof Values>(key: Key) {
    return {
      value: values[key],
      onChange: (value: Values[Key]) => setValues((before) => ({ ...before, [key]: value })),
    };
  }
  return [values, field] as const;
}

/** The same `field(key)`, for values that a parent holds. */
export function fieldsOf<Values extends object>(values: Values, onChange: (to: Values) => void) {
  return <Key extends keyof Values>(key: Key) => ({
    value: values[key],
    onChange: (value: Values[Key]) => onChange({ ...values, [key]: value }),
  });
}
