import type { Output } from '../client/types';
import { CurvePlot, headingOf } from '../plots/curve-plot';
import { Choice } from '../shell/controls/choice';
import { EmptyState } from '../shell/controls/feedback';
import { formatMoment, formatNumber } from '../shell/format';
import { useCase } from '../stores/case';
import { verdictOf } from '../stores/job-facts';
import { useJobs } from '../stores/jobs';
import { attempt } from '../stores/toasts';
import { useView } from '../stores/view';
import { comparableJobs } from '../viewer/display-actions';
import { timeUnitOf } from '../viewer/units';
import { Answered } from './answered';
import { NumberTable, type NumberRow } from './number-table';
import { centerOn, useSpotMark } from './places';
import { formatPoint } from './point-input';
import { differenceIn, type FieldTabProps } from './shown-field';
import { SpanChoice, useIsOverTime } from './span-choice';
import { useAnalysis } from './store';
import { useAnswer } from './use-answer';

type ComparisonProps = FieldTabProps & { comparison: Output<'results_compare'> };

function ErrorTable({ subject, field, comparison }: ComparisonProps) {
  const { max_absolute_error: largest, rms_error, max_reference, worst } = comparison;
  const { unit } = field;
  const differs = worst && largest > 0;
  useSpotMark(subject, differs ? worst.coordinates : null);
  const share = (error: number) =>
    max_reference > 0 ? `${formatNumber((100 * error) / max_reference, 3)} %` : '';
  const rows: NumberRow[] = [
    { label: 'Largest difference', cells: [differenceIn(unit, largest), share(largest)] },
    { label: 'RMS difference', cells: [differenceIn(unit, rms_error), share(rms_error)] },
  ];
  if (differs) {
    const component = field.isMagnitude
      ? ` (${field.variable.component_names[worst.component]})`
      : '';
    const isOfMany = comparison.comparisons.length > 1;
    const when = isOfMany && worst.time !== null ? `, at t = ${formatNumber(worst.time, 8)}` : '';
    rows.push(
      {
        label: `Worst place${when}`,
        cells: [formatPoint(worst.coordinates)],
        onPress: () => attempt(centerOn(subject, worst.coordinates)),
      },
      { label: `This run there${component}`, cells: [unit.convert(worst.candidate_value)] },
      { label: `Other run there${component}`, cells: [unit.convert(worst.reference_value)] },
    );
  }
  const headings = [field.name, headingOf('Value', unit.label), "Of the other's peak"];
  return <NumberTable label="Differences" headings={headings} rows={rows} />;
}

function ErrorPlot({ field: { name, unit }, comparison }: ComparisonProps) {
  const timeUnit = useCase((state) => timeUnitOf(state.description));
  const curveOf = (label: string, key: 'max_absolute_error' | 'rms_error') => ({
    label,
    points: comparison.comparisons.map((step) => ({
      x: step.time ?? NaN,
      y: differenceIn(unit, step[key]),
    })),
  });
  return (
    <CurvePlot
      title={`Difference in ${name}`}
      unit={unit.label}
      against={{ name: 'Time', unit: timeUnit }}
      curves={[curveOf('Largest', 'max_absolute_error'), curveOf('RMS', 'rms_error')]}
    />
  );
}

function Comparison({ subject, field, jobId }: FieldTabProps & { jobId: string }) {
  const isOverTime = useIsOverTime(subject);
  const otherGrowth = useJobs(({ jobs }) => jobs[jobId]?.progress.num_steps_seen ?? 0);
  const { run, moment, content } = subject;
  const { mode, time, step } = content.frame;
  const other = { job_id: jobId, stage: run.stage, model_part: run.model_part };
  const query = {
    reference: other,
    candidate: run,
    variable: field.name,
    association: field.variable.association,
    interpolate: true,
  };
  // Without a step, a session would stand for all that it has written.
  const now = {
    reference: { ...other, ...(mode === undefined ? { time: time ?? undefined } : { mode }) },
    candidate: { ...run, ...(run.session_id ? { step: step ?? undefined } : moment) },
  };
  const answer = useAnswer(
    'results_compare',
    query,
    isOverTime ? {} : now,
    subject.growth + otherGrowth,
  );
  return (
    <Answered answer={answer}>
      {(comparison) => (
        <div className="analysis-beside">
          <div className="scroll" tabIndex={0}>
            <ErrorTable subject={subject} field={field} comparison={comparison} />
          </div>
          {comparison.comparisons.length > 1 && (
            <ErrorPlot subject={subject} field={field} comparison={comparison} />
          )}
        </div>
      )}
    </Answered>
  );
}

export function CompareTab({ subject, field }: FieldTabProps) {
  useJobs();
  const chosen = useAnalysis((state) => state.otherJob);
  const beside = useView((view) => view.comparedJobId);
  const jobs = comparableJobs();
  const job = jobs.find(({ job_id }) => job_id === (chosen ?? beside)) ?? jobs.at(0);
  if (!job) {
    return (
      <EmptyState
        title="No other run to compare with"
        hint="Change something, such as the mesh, and run the case again."
      />
    );
  }
  const options = jobs.map((each) => ({
    id: each.job_id,
    label: `Run ${formatMoment(each.created_at)} · ${verdictOf(each).label}`,
  }));
  return (
    <>
      <div className="analysis-tools">
        <span className="soft">Against</span>
        <Choice
          label="Run to compare with"
          value={job.job_id}
          options={options}
          onChange={(id) => useAnalysis.setState({ otherJob: id })}
        />
        <SpanChoice subject={subject} />
      </div>
      <Comparison subject={subject} field={field} jobId={job.job_id} />
    </>
  );
}
