import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../shell/controls/button';
import { useReading } from './use-reading';

interface TextBoxProps {
  label: string;
  value: string;
  placeholder?: string;
  /** By default it takes the room that is left. */
  width?: number;
  onChange(text: string): void;
}

export function TextBox({ label, width, onChange, ...input }: TextBoxProps) {
  return (
    <input
      {...input}
      className="input numeric"
      style={width ? { width } : { flex: 1, minWidth: 0 }}
      aria-label={label}
      title={label}
      spellCheck={false}
      onChange={(event) => onChange(event.target.value)}
      onFocus={(event) => event.target.select()}
    />
  );
}

/** Says how the typing above it is understood. */
export function Reading({ read }: { read(): Promise<string> }) {
  const { text, isRefused } = useReading(read);
  return (
    <output className="study-reading numeric" data-refused={isRefused}>
      {text}
    </output>
  );
}

/** One axis or response. */
export function Card(props: { label: string; onRemove?(): void; children: ReactNode }) {
  const { label, onRemove, children } = props;
  return (
    <div className="study-card" role="group" aria-label={label}>
      <div>{children}</div>
      {onRemove && (
        <IconButton icon={X} label={`Remove ${label.toLowerCase()}`} onPress={onRemove} />
      )}
    </div>
  );
}
