import { Button } from '../shell/controls/button';
import { Modal } from '../shell/dialogs/modal';
import { formatCount } from '../shell/format';
import { closeDialog, showPanel } from '../stores/layout';
import { useRunRequest } from '../stores/run-actions';
import { attempt } from '../stores/toasts';
import { ProblemList } from './problem-list';

function showProblems() {
  closeDialog();
  showPanel('problems');
}

export function RefusalDialog() {
  const refusal = useRunRequest((state) => state.refusal);
  if (!refusal) return null;
  const { problems, runAnyway } = refusal;
  function force() {
    closeDialog();
    attempt(runAnyway());
  }
  return (
    <Modal
      title={`The case has ${formatCount(problems.length, 'error')}`}
      width={680}
      onClose={closeDialog}
    >
      <p className="soft">Kratos would stop, or give an answer that cannot be trusted.</p>
      <ProblemList label="Errors" problems={problems} onAct={showProblems} />
      <footer>
        <Button onPress={force}>Run anyway</Button>
        <Button variant="primary" onPress={showProblems}>
          Show the problems
        </Button>
      </footer>
    </Modal>
  );
}
