import { withoutToolAdvice } from '../client/hints';
import type { JobStatus } from '../client/types';
import { applicationsToInstall, isActive, verdictOf } from '../stores/job-facts';
import { showPanel } from '../stores/layout';
import { useShownJob } from '../stores/results';
import { installKratos } from '../stores/workbench';
import { Button } from './controls/button';
import { Notice, ProgressBar } from './controls/feedback';
import { formatCount, formatDuration, formatNumber } from './format';

function describeProgress({ progress, elapsed_seconds, actor }: JobStatus): string {
  const { current_step: step, current_time: time, end_time: end, num_not_converged } = progress;
  const ofEnd = end === null ? '' : ` of ${formatNumber(end, 6)}`;
  return [
    step !== null && `Step ${step}`,
    time !== null && `t = ${formatNumber(time, 6)}${ofEnd}`,
    formatDuration(elapsed_seconds),
    num_not_converged > 0 && `${formatCount(num_not_converged, 'step')} did not converge`,
    actor.kind === 'agent' && `started by ${actor.name}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function RunState({ job }: { job: JobStatus }) {
  const { tone, label } = verdictOf(job);
  const hasUnconverged = job.progress.num_not_converged > 0;
  if (job.state === 'queued') {
    return <Notice tone={needsAttention(job) ? 'warning' : 'neutral'} title={job.summary} />;
  }
  if (isActive(job)) {
    return (
      <Notice tone={hasUnconverged ? 'warning' : tone} title={label} hint={describeProgress(job)}>
        <ProgressBar label="Run progress" fraction={job.progress.fraction} />
      </Notice>
    );
  }
  if (job.error && job.state === 'failed') {
    const applications = applicationsToInstall(job.error);
    const hint = applications.length > 0 ? withoutToolAdvice(job.error.hint) : job.error.hint;
    return (
      <Notice tone="error" title={`Failed: ${job.error.message}`} hint={hint}>
        {applications.length > 0 && (
          <Button onPress={() => installKratos(applications)}>Install</Button>
        )}
        <Button onPress={() => showPanel('log')}>Show the log</Button>
      </Notice>
    );
  }
  return (
    <Notice tone={tone} title={tone === 'warning' ? `${label}. ${job.summary}` : job.summary}>
      {job.warnings.length > 0 && (
        <Button onPress={() => showPanel('problems')}>
          {formatCount(job.warnings.length, 'warning')}
        </Button>
      )}
      {hasUnconverged && <Button onPress={() => showPanel('convergence')}>Show convergence</Button>}
    </Notice>
  );
}

function needsAttention(job: JobStatus): boolean {
  const { tone } = verdictOf(job);
  // A wait on a cluster may be long, or without end.
  const showsWarnings = !isActive(job) || job.slurm?.state === 'PENDING';
  const hasWarnings =
    job.progress.num_not_converged > 0 || (showsWarnings && job.warnings.length > 0);
  return tone === 'error' || tone === 'warning' || hasWarnings;
}

/**
 * How the run on show stands: beside Run while all is well, and otherwise as a banner over the
 * viewport. That cannot be dismissed, since the numbers are only as good as the run.
 */
export function RunNotice({ place }: { place: 'title-bar' | 'banner' }) {
  const job = useShownJob();
  if (!job) return null;
  const isStale = job.stale === true;
  if ((isStale || needsAttention(job)) !== (place === 'banner')) return null;
  return (
    <section aria-label="Run status" className="run-status numeric">
      <RunState job={job} />
      {isStale && (
        <Notice
          tone="warning"
          title="The case has changed since this run began."
          hint={`Changed: ${job.changed_inputs?.join(', ')}. Run it again for results that match its files.`}
        />
      )}
    </section>
  );
}
