import { useState } from 'react';

export interface TextInputProps {
  label: string;
  /** Shown whenever the person is not typing. */
  value: string;
  placeholder?: string;
  width: number | string;
  isDisabled?: boolean;
  accepts?(text: string): boolean;
  onCommit(text: string): void;
}

/** Takes its text on Enter or on leaving. Text that it does not accept is marked and not used. */
export function TextInput(props: TextInputProps) {
  const { label, value, placeholder, width, isDisabled, accepts, onCommit } = props;
  const [draft, setDraft] = useState<string | null>(null);
  const typed = draft?.trim() ?? '';
  const isValid = typed === '' || (accepts?.(typed) ?? true);

  function commit() {
    if (draft === null || !isValid) return;
    onCommit(typed);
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
      disabled={isDisabled}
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
