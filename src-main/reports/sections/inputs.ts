import { html } from 'hono/html';
import { listConditions } from '../../cases/conditions/list';
import type { CaseUnits } from '../../cases/quantities/case-units';
import { dimensionOf } from '../../cases/quantities/dimensions';
import type { CaseDescription } from '../../cases/schema';
import { facts, formatNumber, listing, remark, subheading, table } from '../markup';
import { together, withUnit, type Cell } from '../markup';
import type { Subject } from '../subject';

const MAX_LISTED_CHARACTERS = 200_000;

function solverFacts(solver: NonNullable<CaseDescription['solver']>, units: CaseUnits) {
  const time = (label: string) => withUnit(label, units.unit('time'));
  const linearity = solver.nonlinear ? 'Nonlinear' : 'Linear';
  return facts({
    Solver: solver.solver_type,
    Equations: solver.nonlinear === null ? null : linearity,
    Dimensions: solver.domain_size,
    'Linear solver': solver.linear_solver ?? "Kratos' default",
    [time('Start time')]: solver.start_time,
    [time('End time')]: solver.end_time,
    [time('Time step')]: solver.time_step,
  });
}

export async function analysisSection({ asRun }: Subject) {
  const { description, units } = await asRun();
  const { solver, stages, analysis_type } = description;
  return together(
    facts({
      Physics: analysis_type?.replace('_', ' '),
      Units: units.system ?? 'Not stated by the case, so no number here has a unit',
    }),
    stages.length === 0 && !!solver && solverFacts(solver, units),
    stages.map((stage) =>
      together(subheading(`Stage ${stage.name}`), solverFacts(stage.solver, units)),
    ),
  );
}

function valueCell(value: unknown): Cell {
  return typeof value === 'number' || typeof value === 'string' ? value : JSON.stringify(value);
}

export async function materialsSection({ asRun }: Subject) {
  const { description, units } = await asRun();
  if (description.materials.length === 0) return remark('The case names no materials.');
  return together(
    description.materials.map(({ model_part, constitutive_law, variables }) => {
      const values = Object.entries(variables).map(([name, value]) => [
        withUnit(name, units.unit(dimensionOf(name))),
        valueCell(value),
      ]);
      return together(
        subheading(model_part),
        facts({ 'Constitutive law': constitutive_law, ...Object.fromEntries(values) }),
      );
    }),
  );
}

export async function conditionsSection({ asRun, cases }: Subject) {
  const { inspected, description, settings, meshes, units } = await asRun();
  const { conditions } = await listConditions(inspected, cases.services, 0, settings);
  const hasMesh = !meshes.some(({ isLost }) => isLost);
  const rows = conditions.map(({ stage, label, model_part, summary, resultant, interval }) => [
    stage,
    label,
    model_part,
    summary,
    hasMesh ? resultant : null,
    interval.map((end) => (end === 'End' ? 'end' : formatNumber(end))).join(' to '),
  ]);
  const explained = new Set(
    conditions.flatMap(({ file, pointers }) => pointers.map((pointer) => file + pointer)),
  );
  const others = description.processes
    .filter(({ role, file, pointer }) => role !== 'output' && !explained.has(file + pointer))
    .map(({ python_module, model_part, variable }) => [python_module, model_part, variable]);
  const resultant = withUnit('Resultant', units.unit('force'));
  return together(
    rows.length > 0
      ? table(['Stage', 'Condition', 'Part', 'Value', resultant, 'Time'], rows)
      : remark('The parameters hold no support, load or wall of a known kind.'),
    !hasMesh && remark('Resultants are left out, since the mesh has changed.'),
    others.length > 0 &&
      together(
        remark('These processes also ran. The appendix has their settings.'),
        table(['Process', 'Part', 'Variable'], others),
      ),
  );
}

const NO_RECORD = 'This run is older than the record of inputs that reports use.';

export function provenanceSection({ run }: Subject) {
  const { record, freshness } = run.inputs;
  const rows = record?.files.map(({ name, sha256 }) => [
    name,
    html`<code>${sha256 ?? 'unreadable'}</code>`,
    freshness.changed_inputs?.includes(name) ? html`<strong>Changed</strong>` : 'Unchanged',
  ]);
  return together(
    facts(run.software),
    rows ? table(['Input', 'SHA-256, as run', 'Now'], rows) : remark(NO_RECORD),
  );
}

export function appendixSection({ run }: Subject) {
  const files = run.inputs.record?.files;
  if (!files) return remark(NO_RECORD);
  return together(
    files.flatMap(({ name, text }) => {
      if (text === undefined) return [];
      const isCut = text.length > MAX_LISTED_CHARACTERS;
      return together(
        subheading(name),
        listing(text.slice(0, MAX_LISTED_CHARACTERS)),
        isCut && remark(`Cut after ${MAX_LISTED_CHARACTERS} of ${text.length} characters.`),
      );
    }),
  );
}
