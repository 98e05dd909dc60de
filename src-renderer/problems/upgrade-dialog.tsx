import { call } from '../client/call';
import { baseName } from '../client/paths';
import type { OpenCase } from '../client/types';
import { useQuery } from '../client/use-query';
import { DiffView } from '../sharing/diff-view';
import { Notice } from '../shell/controls/feedback';
import { ErrorNotice, FormDialog } from '../shell/controls/form-dialog';
import { formatCount } from '../shell/format';
import { useCase } from '../stores/case';
import { closeDialog } from '../stores/layout';
import { attempt, showToast } from '../stores/toasts';

async function upgrade(target: OpenCase) {
  const { mended, written } = await call('upgrade_case', target);
  const { edits } = await call('history_list', { limit: 20 });
  const edit = edits.find(({ files }) => files.some(({ path }) => written.includes(path)));
  const undo = () => attempt(call('history_undo', { edit_id: edit?.id }));
  closeDialog();
  showToast({
    tone: 'info',
    message: `Upgraded ${formatCount(mended.length, 'setting')}.`,
    action: edit && { label: 'Undo', run: undo },
  });
}

function UpgradeForm({ case_dir, parameters_file }: OpenCase) {
  const target = { case_dir, parameters_file };
  const { data, error } = useQuery('upgrade_case', { ...target, dry_run: true });
  return (
    <FormDialog
      title="Upgrade the case"
      hint="These changes make it run on today's Kratos. They leave its physics as it is, and are one edit that you can undo."
      width={720}
      submitLabel="Upgrade"
      canSubmit={data !== undefined && data.mended.length > 0}
      onSubmit={() => upgrade(target)}
    >
      {error && <ErrorNotice error={error} />}
      {data?.not_mended.map(({ message, remedy, file, line }, index) => (
        <Notice
          key={index}
          tone="warning"
          title={`Not mended, ${baseName(file)}:${line}: ${message}`}
          hint={remedy}
        />
      ))}
      {data && <DiffView files={data.diffs.map((diff) => ({ ...diff, change: 'modified' }))} />}
    </FormDialog>
  );
}

export function UpgradeDialog() {
  const description = useCase((state) => state.description);
  return description && <UpgradeForm {...description} />;
}
