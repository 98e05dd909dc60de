// What a run has found out about the case's outputs.
import type { Adaptation, AdaptationStep, DesignResult } from '../../src-main/jobs/design/schema';
import { NumberTable } from '../analysis/number-table';
import { withoutToolAdvice } from '../client/hints';
import type { JobStatus } from '../client/types';
import { useQuery } from '../client/use-query';
import { Button } from '../shell/controls/button';
import { Notice } from '../shell/controls/feedback';
import { formatCount } from '../shell/format';
import { selectResults, useContent } from '../stores/content';
import { prettyUnit } from '../viewer/units';
import { showIndicator } from './show-fields';
import { derivativeUnit, formatPercent, formatQuantity } from './terms';

const CHANGES: Record<AdaptationStep['change'], string> = {
  start: "The case's",
  order: 'Higher order',
  local: 'Refined locally',
  surface: 'Refined at the surface',
  uniform: 'Refined everywhere',
};

const VERDICT_IN_SUMMARY = /^(Met: |The tolerance of \S+ % is not met(: |, since ))/;

const percentOrDash = (share: number | null) => (share === null ? '–' : formatPercent(share));

interface HistoryProps {
  output: string;
  unit?: string | null;
  steps: AdaptationStep[];
}

function History({ output, unit, steps }: HistoryProps) {
  const heading = unit ? `${output} [${prettyUnit(unit)}]` : output;
  return (
    <NumberTable
      label="Adaptation"
      headings={['Mesh', 'Order', 'Unknowns', heading, 'Corrected', 'Estimated error', 'Bound']}
      rows={steps.map((step, index) => ({
        label: CHANGES[step.change],
        isSum: index === steps.length - 1,
        cells: [
          step.order,
          step.dofs.toLocaleString('en-US'),
          step.value,
          step.corrected,
          percentOrDash(step.relative_error),
          percentOrDash(step.error_bound),
        ],
      }))}
    />
  );
}

function Verdict({ adaptation }: { adaptation: Adaptation }) {
  const { met, tolerance, summary, indicator_field } = adaptation;
  const hasIndicator = useContent((state) =>
    selectResults(state)?.variables.some(({ name }) => name === indicator_field),
  );
  const detail = withoutToolAdvice(summary.replace(VERDICT_IN_SUMMARY, ''));
  return (
    <Notice
      tone={met ? 'ok' : 'warning'}
      title={`${Number((100 * tolerance).toPrecision(6))} % is ${met ? 'met' : 'not met'}.`}
      hint={detail.replace(/^the /, 'The ')}
    >
      {hasIndicator && (
        <Button onPress={() => showIndicator(indicator_field)}>Show where the error arises</Button>
      )}
    </Notice>
  );
}

function Outputs({ outputs = {}, derivatives = {}, info, units }: DesignResult) {
  const inputs = Object.keys(Object.values(derivatives).at(0) ?? {});
  const cell = (value: number | number[][] | undefined, unit: string) => {
    if (Array.isArray(value)) return `at ${formatCount(value.length, 'node')}`;
    return value === undefined ? undefined : formatQuantity(value, unit, 7);
  };
  function cellsOf(name: string) {
    const unit = prettyUnit(units?.outputs[name] ?? '');
    function slope(input: string) {
      const per = units?.inputs[input] ?? null;
      return cell(derivatives[name]?.[input], derivativeUnit(unit, per && prettyUnit(per)));
    }
    return [cell(outputs[name], unit), ...inputs.map(slope)];
  }
  return (
    <div>
      <NumberTable
        label="Outputs of the run"
        headings={['Output', 'Value', ...inputs.map((input) => `∂/∂ ${input}`)]}
        rows={Object.keys(outputs).map((name) => ({ label: name, cells: cellsOf(name) }))}
      />
      <p className="table-note">In the case's units. {info && `Method: ${info.method}`}</p>
    </div>
  );
}

export function RunDesign({ result }: { result: DesignResult }) {
  const { adaptation } = result;
  return (
    <section className="design-panel column" aria-label="Design results of the run">
      {adaptation && <Verdict adaptation={adaptation} />}
      <div className="fill scroll design-run" tabIndex={0}>
        {adaptation && (
          <div>
            <History
              output={adaptation.output}
              unit={result.units?.outputs[adaptation.output]}
              steps={adaptation.history}
            />
            {adaptation.notes.map((note) => (
              <p key={note} className="table-note selectable">
                {withoutToolAdvice(note)}
              </p>
            ))}
          </div>
        )}
        {result.outputs && <Outputs {...result} />}
      </div>
    </section>
  );
}

export function AdaptingRun({ job, output }: { job: JobStatus; output: string }) {
  const request = { job_id: job.job_id, limit: 10_000 };
  const { data } = useQuery('get_job_events', request, job.progress.num_events);
  const steps = data?.events.filter((event) => event.type === 'adaptation') ?? [];
  return (
    <section className="design-panel column" aria-label="Design results of the run">
      <Notice tone="busy" title={`Refining the mesh for ${output}…`} />
      <div className="fill scroll design-run" tabIndex={0}>
        <History output={output} steps={steps} />
      </div>
    </section>
  );
}
