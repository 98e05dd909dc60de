import { useEffect, useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { describeError, ServiceError } from '../../client/call';
import { withoutToolAdvice } from '../../client/hints';
import type { ErrorDescription } from '../../client/types';
import { closeDialog } from '../../stores/layout';
import { Modal } from '../dialogs/modal';
import { Button } from './button';
import { Notice } from './feedback';
import './form-dialog.css';

/** Something that the person must mend in a form before it can be sent. */
export function formError(message: string, hint = ''): ServiceError {
  return new ServiceError({ type: 'InvalidForm', message, hint });
}

export function ErrorNotice({
  error,
  children,
}: {
  error: ErrorDescription;
  children?: ReactNode;
}) {
  const tone = error.type === 'Cancelled' ? 'neutral' : 'error';
  return (
    <Notice tone={tone} title={error.message} hint={withoutToolAdvice(error.hint)}>
      {children}
    </Notice>
  );
}

export interface FormProps {
  /** What the form does, in a sentence or two. */
  hint?: string;
  submitLabel: string;
  canSubmit?: boolean;
  /** Null leaves the button out. */
  closeLabel?: string | null;
  /** A failure is shown in the form, which keeps what was typed. */
  onSubmit(): Promise<unknown> | void;
  /** Shown while `onSubmit` is at work. */
  progress?: ReactNode;
  /** Further buttons. Each hands its work to `perform`, to have it treated like `onSubmit`. */
  actions?(perform: (work: () => Promise<unknown>) => void): ReactNode;
  children?: ReactNode;
}

export interface FormDialogProps extends FormProps {
  title: string;
  width?: number;
  /** For one that stands over another dialog. */
  onClose?(): void;
}

interface FramedFormProps extends FormProps {
  onClose(): void;
  /** Puts the form in its dialog or panel, which `close` leaves unless work is under way. */
  frame(form: ReactNode, close: () => void): ReactNode;
}

function refuseInvalidFields(form: HTMLFormElement) {
  const invalid = form.querySelector<HTMLElement>('[aria-invalid=true]');
  if (!invalid) return;
  invalid.focus();
  throw formError(invalid.title);
}

function focusFirstField(form: HTMLFormElement | null) {
  const first = '.form-fields :is(input, .choice-button, [role=listbox]), [type=submit]';
  form?.querySelector<HTMLElement>(first)?.focus();
}

export function FramedForm(props: FramedFormProps) {
  const { hint, onClose, submitLabel, canSubmit = true, closeLabel = 'Close' } = props;
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<ErrorDescription | null>(null);
  const form = useRef<HTMLFormElement>(null);
  // Not sooner: the modal's focus scope must be set up before one inside it gets the focus.
  useEffect(() => focusFirstField(form.current), []);

  function perform(work: () => Promise<unknown>) {
    if (isBusy) return;
    setError(null);
    setBusy(true);
    work()
      .catch((failure) => setError(describeError(failure)))
      .finally(() => setBusy(false));
  }

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    perform(async () => {
      refuseInvalidFields(event.currentTarget);
      await props.onSubmit();
    });
  }

  return props.frame(
    <form ref={form} className="form" aria-busy={isBusy} onSubmit={submit}>
      {hint && <p className="soft">{hint}</p>}
      <div className="form-fields">{props.children}</div>
      {error && <ErrorNotice error={error} />}
      {isBusy && props.progress}
      <footer>
        {closeLabel && (
          <Button isDisabled={isBusy} onPress={onClose}>
            {closeLabel}
          </Button>
        )}
        {props.actions?.(perform)}
        <Button type="submit" variant="primary" isDisabled={!canSubmit} isPending={isBusy}>
          {submitLabel}
        </Button>
      </footer>
    </form>,
    () => isBusy || onClose(),
  );
}

export function FormDialog({
  title,
  width = 540,
  onClose = closeDialog,
  ...props
}: FormDialogProps) {
  return (
    <FramedForm
      {...props}
      onClose={onClose}
      frame={(form, close) => (
        <Modal title={title} width={width} holdsInput onClose={close}>
          {form}
        </Modal>
      )}
    />
  );
}
