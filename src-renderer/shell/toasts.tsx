import { X } from 'lucide-react';
import { dismissToast, useToasts, type Toast } from '../stores/toasts';
import { Button, IconButton } from './controls/button';
import { Notice } from './controls/feedback';
import './toasts.css';

function ToastNotice({ toast: { id, tone, message, hint, action } }: { toast: Toast }) {
  function act() {
    dismissToast(id);
    action?.run();
  }
  return (
    <Notice tone={tone === 'info' ? 'busy' : tone} title={message} hint={hint}>
      {action && <Button onPress={act}>{action.label}</Button>}
      <IconButton icon={X} label="Dismiss" onPress={() => dismissToast(id)} />
    </Notice>
  );
}

export function Toasts() {
  const toasts = useToasts((state) => state.toasts);
  return (
    <section className="toasts" aria-label="Notifications">
      {toasts.map((toast) => (
        <ToastNotice key={toast.id} toast={toast} />
      ))}
    </section>
  );
}
