import { useState } from 'react';
import { call } from '../client/call';
import { useQuery } from '../client/use-query';
import { FormDialog } from '../shell/controls/form-dialog';
import { formatBytes, formatCount, formatMoment } from '../shell/format';
import { closeDialog } from '../stores/layout';
import { shownJob } from '../stores/results';

export function DeleteRunDialog() {
  // An agent may show another run meanwhile, and that is not the one to delete.
  const [job] = useState(shownJob);
  const all = useQuery('job_disk_use', { limit: 0 }).data;
  const own = useQuery('job_disk_use', { job_id: job?.job_id }).data;
  if (!job) return null;
  const lost = job.isolated
    ? 'Its results, checkpoints, log and copy of the inputs are deleted for good. The case stays as it is.'
    : "Its log and record are deleted for good. Its results stay in the case's folder.";
  return (
    <FormDialog
      title={`Delete the run of ${formatMoment(job.created_at)}?`}
      width={460}
      hint={lost}
      submitLabel="Delete"
      closeLabel="Keep"
      onSubmit={() => call('job_delete', { job_id: job.job_id }).then(closeDialog)}
    >
      {all && own && (
        <p>
          {`This frees ${formatBytes(own.total_bytes)} of the ${formatBytes(all.total_bytes)} in ` +
            `${formatCount(all.count, 'run')}. The disk has ${formatBytes(all.free_bytes)} free.`}
        </p>
      )}
    </FormDialog>
  );
}
