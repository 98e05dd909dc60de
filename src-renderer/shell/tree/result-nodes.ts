import { Bot, ChartSpline, Files, History, Palette, User } from 'lucide-react';
import { baseName } from '../../client/paths';
import type { JobStatus, Variable } from '../../client/types';
import { createReport } from '../../report/report-actions';
import type { FileSeries } from '../../stores/file-series';
import { isActive, verdictOf, withStaleness } from '../../stores/job-facts';
import { showDialog } from '../../stores/layout';
import { showFileSeries, showRun } from '../../stores/results';
import { showVariable } from '../../stores/view';
import { variableKey, variableLabel } from '../../viewer/fields';
import { formatCount, formatDuration, formatMoment } from '../format';
import { toProperties, type TreeNode } from './tree-node';

function runNode(job: JobStatus, parametersFile: string): TreeNode {
  const status = withStaleness(verdictOf(job), job.stale);
  const isOtherFile = job.parameters_file !== parametersFile;
  return {
    id: `run:${job.job_id}`,
    label: formatMoment(job.created_at),
    detail: isOtherFile ? baseName(job.parameters_file) : status.label,
    icon: job.actor.kind === 'agent' ? Bot : User,
    status,
    jobId: job.job_id,
    onSelect: () => showRun(job.job_id),
    onCompare() {
      showRun(job.job_id);
      showDialog('compare');
    },
    onReport: () => void createReport({ job_id: job.job_id }),
    properties: toProperties({
      Outcome: status.label,
      'Changed since': job.changed_inputs?.join(', ') || null,
      'Started by': job.actor.name,
      Duration: isActive(job) ? null : formatDuration(job.elapsed_seconds),
      Steps: isActive(job) ? null : job.progress.num_steps_seen,
      'Unconverged steps': isActive(job) ? null : job.unconverged_steps.join(', ') || null,
      Checkpoints: isActive(job) ? null : job.progress.num_checkpoints || null,
      Resumes: job.extra.resume_of,
      Repeats: job.extra.rerun_of,
      Parameters: job.parameters_file,
      Script: job.script,
      Job: job.job_id,
      'Slurm job': job.slurm?.job_id ?? null,
      'Slurm state': job.slurm?.state ?? null,
      'Pending for': job.slurm?.reason ?? null,
      'Slurm nodes': job.slurm?.nodes ?? null,
      Folder: job.case_dir,
    }),
  };
}

export function runGroup(jobs: JobStatus[], parametersFile: string): TreeNode {
  const children = jobs.map((job) => runNode(job, parametersFile));
  return { id: 'runs', label: 'Runs', icon: History, children };
}

export function resultGroup(variables: Variable[], fileSeries: FileSeries[]): TreeNode {
  const fields = variables.map((variable) => ({
    id: `field:${variableKey(variable)}`,
    label: variableLabel(variable),
    icon: Palette,
    onSelect: () => showVariable(variableKey(variable)),
    properties: toProperties({
      'Stored by': variable.association === 'cell' ? 'element' : 'node',
      Components: variable.component_names.join(', ') || 'scalar',
    }),
  }));
  const files = fileSeries.map((series) => ({
    id: `files:${series.name}`,
    label: baseName(series.name),
    detail: formatCount(series.frames.length, 'file'),
    icon: Files,
    onSelect: () => showFileSeries(series),
    properties: toProperties({
      Files: series.frames.length,
      First: series.frames[0].files[0].path,
    }),
  }));
  return { id: 'results', label: 'Results', icon: ChartSpline, children: [...fields, ...files] };
}
