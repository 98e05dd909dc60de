import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { attempt } from '../../stores/toasts';
import { IconButton } from './button';

const CONFIRMATION_MILLISECONDS = 1500;

export function CopyButton({ label, getText }: { label: string; getText(): string }) {
  const [isCopied, setCopied] = useState(false);

  async function copy() {
    await navigator.clipboard.writeText(getText());
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRMATION_MILLISECONDS);
  }

  return (
    <IconButton
      icon={isCopied ? Check : Copy}
      label={isCopied ? 'Copied' : label}
      onPress={() => attempt(copy())}
    />
  );
}
