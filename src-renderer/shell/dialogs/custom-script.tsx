import { baseName } from '../../client/paths';
import { useCase } from '../../stores/case';
import { closeDialog } from '../../stores/layout';
import { startRun } from '../../stores/run-actions';
import { attempt } from '../../stores/toasts';
import { Button } from '../controls/button';
import { Modal } from './modal';

function run(script?: string) {
  closeDialog();
  attempt(startRun(script));
}

export function CustomScriptDialog() {
  const script = useCase((state) => state.description?.custom_script) ?? undefined;
  const name = baseName(script ?? 'the script');
  return (
    <Modal title="This case has its own script" onClose={closeDialog}>
      <p>
        <code>{name}</code> does more than run the case's data. It may add loads, masses or initial
        values, so the data alone may give another answer.
      </p>
      <p className="soft">The script runs as you. Run it only if you trust where it came from.</p>
      <footer>
        <Button onPress={() => run()}>Run the data only</Button>
        <Button variant="primary" onPress={() => run(script)}>
          Run {name}
        </Button>
      </footer>
    </Modal>
  );
}
