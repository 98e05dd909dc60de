import { TextInput, type TextInputProps } from './text-input';

interface NumberInputProps extends Omit<TextInputProps, 'accepts' | 'onCommit'> {
  wholeOnly?: boolean;
  /** Null when the field was emptied. */
  onCommit(value: number | null): void;
}

const WHOLE = /^\d+$/;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export function isNumber(text: string): boolean {
  return DECIMAL.test(text) && Number.isFinite(Number(text));
}

/** Takes a number. Anything else, `1,5` included, is marked and not used. */
export function NumberInput({ wholeOnly, onCommit, ...props }: NumberInputProps) {
  return (
    <TextInput
      {...props}
      accepts={(text) => isNumber(text) && (!wholeOnly || WHOLE.test(text))}
      onCommit={(text) => onCommit(text === '' ? null : Number(text))}
    />
  );
}
