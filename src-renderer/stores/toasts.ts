import { create } from 'zustand';
import { describeError } from '../client/call';

export interface Toast {
  id: number;
  tone: 'info' | 'warning' | 'error';
  message: string;
  hint?: string;
  action?: { label: string; run(): void };
}

const MOST_TOASTS = 4;
const INFO_MILLISECONDS = 15_000;

export const useToasts = create(() => ({ toasts: [] as Toast[] }));

let lastId = 0;

export function dismissToast(id: number) {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }));
}

/** An error or a warning stays until it is dismissed. A repeated message replaces the earlier one. */
export function showToast(toast: Omit<Toast, 'id'>) {
  const id = ++lastId;
  const others = useToasts.getState().toasts.filter(({ message }) => message !== toast.message);
  useToasts.setState({ toasts: [...others, { ...toast, id }].slice(-MOST_TOASTS) });
  if (toast.tone === 'info') setTimeout(() => dismissToast(id), INFO_MILLISECONDS);
}

export function showError(error: unknown) {
  const { message, hint } = describeError(error);
  showToast({ tone: 'error', message, hint });
}

/** Starts work that nobody waits for; a failure is shown to the person. */
export function attempt(work: Promise<unknown>) {
  work.catch(showError);
}
