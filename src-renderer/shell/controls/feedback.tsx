import { CircleCheck, CircleDot, CircleMinus, CircleX, TriangleAlert } from 'lucide-react';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from '../../stores/job-facts';
import './feedback.css';

// No spinners: an endless animation repaints the window, at the solver's expense.
const TONE_ICONS: Record<Tone, LucideIcon> = {
  ok: CircleCheck,
  warning: TriangleAlert,
  error: CircleX,
  busy: CircleDot,
  neutral: CircleMinus,
};

export function StatusMark({ tone, label }: { tone: Tone; label?: string }) {
  const Icon = TONE_ICONS[tone];
  const naming = label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true };
  return (
    <span className={`status-mark tone-${tone}`} title={label} {...naming}>
      <Icon size={14} aria-hidden />
    </span>
  );
}

export function ProgressBar({ label, fraction }: { label: string; fraction: number | null }) {
  const percent = fraction === null ? undefined : Math.round(100 * fraction);
  return (
    <div className="progress-bar" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={{ width: `${percent ?? 0}%` }} />
    </div>
  );
}

interface MessageProps {
  title: string;
  hint?: ReactNode;
  /** Buttons. */
  children?: ReactNode;
}

/** A strip that says how things stand and what can be done about it. */
export function Notice({ tone, title, hint, children }: MessageProps & { tone: Tone }) {
  return (
    <div className={`notice tone-${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <StatusMark tone={tone} />
      <div className="notice-text selectable">
        <strong>{title}</strong> {hint && <span>{hint}</span>}
      </div>
      {children}
    </div>
  );
}

/** Fills a space that has nothing to show. */
export function EmptyState({
  icon: Icon,
  title,
  hint,
  children,
}: MessageProps & { icon?: LucideIcon }) {
  return (
    <div className="empty-state selectable">
      {Icon && <Icon size={22} strokeWidth={1.5} aria-hidden />}
      <strong>{title}</strong>
      {hint && <p>{hint}</p>}
      {children}
    </div>
  );
}
