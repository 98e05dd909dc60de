import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { html } from 'hono/html';
import { nowSeconds } from '../../platform/clock';
import { VERSION } from '../../platform/version';
import { facts, formatTime, notice, remark, table, together, withUnit } from '../../reports/markup';
import { wholePage } from '../../reports/page';
import type { StageOf } from '../definition';
import type { Row, StageOutput, Verdict } from '../schema';
import { counted, type FinishedStage, type StageResult, type StageWork } from './work';

function headingsOf(columns: object, units: Record<string, string> = {}): string[] {
  return Object.keys(columns).map((name) =>
    withUnit(name, Object.hasOwn(units, name) ? units[name] : ''),
  );
}

function rowsTable(rows: Row[], units: StageOutput['units']) {
  const [{ parameters, values }] = rows;
  const cellsOf = (row: Row, index: number) => [
    rows.length > 1 ? index : null,
    ...Object.values(row.parameters).map((value) =>
      typeof value === 'number' || typeof value === 'string' ? value : JSON.stringify(value),
    ),
    ...Object.values(row.values),
    html`<code>${row.job_id}</code>`,
  ];
  const headings = [
    'Variant',
    ...headingsOf(parameters, units?.parameters),
    ...headingsOf(values, units?.values),
    'Job',
  ];
  return table(headings, rows.map(cellsOf));
}

function convergenceTable(convergence: NonNullable<StageOutput['convergence']>) {
  return table(
    ['Response', 'Observed order', 'Extrapolated', 'GCI', 'Verdict'],
    Object.entries(convergence).map(([name, { observed_order, extrapolated, gci, message }]) => {
      return [name, observed_order, extrapolated, gci, message];
    }),
  );
}

function checksTable(checks: Verdict[]) {
  return table(
    ['Check', 'Value', 'Limit', 'Verdict'],
    checks.map((one) => [one.subject, one.value, one.limit, one.passed ? 'Passed' : 'Failed']),
  );
}

function section({ status, output }: FinishedStage) {
  const { summary, warnings, rows, convergence, checks } = output;
  const body = together(
    !!status.description && remark(status.description),
    html`<p>${summary}</p>`,
    warnings.map((warning) => notice('warning', warning, 'Warning.')),
    rows && rowsTable(rows, output.units),
    convergence && convergenceTable(convergence),
    checks && checksTable(checks),
    remark(`Hash of the inputs: ${status.key}`),
  );
  return html`<section>
    <h2>${status.name} (${status.kind})</h2>
    ${body}
  </section>`;
}

export async function runReport(work: StageWork<StageOf<'report'>>): Promise<StageResult> {
  const { stage, record, services } = work;
  const stages = [...work.inputs.values()];
  const checks = stages.flatMap(({ output }) => output.checks ?? []).length;
  const warnings = stages.flatMap(({ output }) => output.warnings).length;
  const passed = checks > 0 ? `${counted(checks, 'check')} passed` : 'no gate checked them';
  const body = together(
    notice('ok', `The stages below succeeded, and ${passed}.`),
    warnings > 0 && notice('warning', `They gave ${counted(warnings, 'warning')}.`),
    facts({
      Pipeline: record.file ?? record.pipeline,
      Written: `${formatTime(nowSeconds())}, in run ${record.id}`,
      Versions: `Kratos ${(await services.kratos.require()).facts.version}, workbench ${VERSION}`,
    }),
    !!stage.notes && html`<pre class="notes">${stage.notes}</pre>`,
    stages.map(section),
  );
  const page = await wholePage(stage.title || `Pipeline report: ${record.pipeline}`, body);
  await writeFile(path.join(work.folder, 'report.html'), page);
  return { output: { summary: `Covers ${counted(stages.length, 'stage')}.`, warnings: [] } };
}
