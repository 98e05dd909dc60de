import { useState } from 'react';

interface NumberInputProps {
  label: string;
  /** Shown whenever the person is not typing. */
  value: string;
  placeholder?: string;
  width: number;
  wholeOnly?: boolean;
  /** Null when the field was emptied. */
  onCommit(value: number | null): void;
}

const WHOLE = /^\d+$/;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** Takes a number on Enter or on leaving. Anything else, `1,5` included, is marked and not used. */
export function NumberInput({
  label,
  value,
  placeholder,
  width,
  wholeOnly,
  onCommit,
}: NumberInputProps) {
  const [draft, setDraft] = useState<string | null>(null);
  const typed = draft?.trim() ?? '';
  const isNumber = (wholeOnly ? WHOLE : DECIMAL).test(typed) && Number.isFinite(Number(typed));
  const isValid = typed === '' || isNumber;

  function commit() {
    if (draft === null || !isValid) return;
    onCommit(typed === '' ? null : Number(typed));
    setDraft(null);
  }

  return (
    <input
      className="input numeric"
      style={{ width }}
      aria-label={label}
      aria-invalid={!isValid}
      title={label}
      placeholder={placeholder}
      spellCheck={false}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={() => (isValid ? commit() : setDraft(null))}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key === 'Escape') setDraft(null);
      }}
    />
  );
}
