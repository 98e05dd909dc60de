import { call } from '../client/call';
import type { JobStatus } from '../client/types';
import { useQuery } from '../client/use-query';
import { ChoiceField, NumberField, optionalNumber, useFields } from '../shell/controls/fields';
import { ErrorNotice, FormDialog } from '../shell/controls/form-dialog';
import { formatNumber, withUnit } from '../shell/format';
import { useCase } from '../stores/case';
import { closeDialog } from '../stores/layout';
import { useShownJob } from '../stores/results';
import { timeUnitOf } from '../viewer/units';
import { showNewRun } from './reproduce-actions';

const LISTED_CHECKPOINTS = 200;

function ResumeForm({ job: { job_id, progress } }: { job: JobStatus }) {
  const unit = useCase(({ description }) => timeUnitOf(description));
  const offset = Math.max(0, progress.num_checkpoints - LISTED_CHECKPOINTS);
  const { data, error } = useQuery('job_checkpoints', {
    job_id,
    offset,
    limit: LISTED_CHECKPOINTS,
  });
  const [values, field] = useFields({ checkpoint: '', endTime: NaN });
  const options = (data?.checkpoints ?? [])
    .filter(({ available }) => available)
    .map(({ path, step, time }) => ({
      id: path,
      label: `Step ${step}, time ${withUnit(formatNumber(time, 6), unit)}`,
    }))
    .toReversed();
  const checkpoint = values.checkpoint || (options.at(0)?.id ?? '');

  async function resume() {
    const end_time = optionalNumber(values.endTime);
    const job = await call('job_resume', { job_id, checkpoint, end_time });
    closeDialog();
    await showNewRun(job);
  }

  return (
    <FormDialog
      title="Resume from a checkpoint"
      width={460}
      hint="A new run goes on from there, with the inputs that this one had."
      submitLabel="Resume"
      canSubmit={checkpoint !== ''}
      onSubmit={resume}
    >
      <ChoiceField
        label="Checkpoint"
        placeholder={data && 'None is left on disk'}
        options={options}
        {...field('checkpoint')}
        value={checkpoint || null}
      />
      <NumberField
        label="End time"
        unit={unit}
        placeholder={String(progress.end_time ?? '')}
        {...field('endTime')}
      />
      {error && <ErrorNotice error={error} />}
    </FormDialog>
  );
}

export function ResumeDialog() {
  const job = useShownJob();
  return job && <ResumeForm key={job.job_id} job={job} />;
}
