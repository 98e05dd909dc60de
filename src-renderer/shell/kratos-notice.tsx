import { withoutToolAdvice } from '../client/hints';
import { installKratos, useWorkbench } from '../stores/workbench';
import { Button } from './controls/button';
import { Notice, ProgressBar } from './controls/feedback';

/** Stands across the whole window while Kratos is being installed, or cannot be had. */
export function KratosNotice() {
  const kratos = useWorkbench((state) => state.kratos);
  if (kratos?.state === 'installing') {
    const { progress } = kratos;
    const hint = progress && `Step ${progress.step} of ${progress.steps}: ${progress.message}`;
    return (
      <Notice
        tone="busy"
        title="Installing Kratos. You can open and edit cases meanwhile."
        hint={hint}
      >
        <ProgressBar
          label="Installation"
          fraction={progress && progress.step / (progress.steps + 1)}
        />
      </Notice>
    );
  }
  if (kratos?.state !== 'missing') return null;
  return (
    <Notice
      tone="error"
      title={kratos.error?.message ?? 'Kratos is not installed.'}
      hint={withoutToolAdvice(kratos.error?.hint)}
    >
      <Button onPress={() => installKratos()}>Install Kratos</Button>
    </Notice>
  );
}
