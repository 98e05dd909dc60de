import type { CaseUnits } from '../../cases/quantities/case-units';
import { WorkbenchError } from '../../platform/errors';
import type { Provenance } from '../../results/reply-schema';
import { formatNumber, subheading, together, type Markup } from '../markup';
import type { Place } from '../run';
import { orReason, type Subject } from '../subject';

function headingOf({ source: { stage, model_part } }: Place): string {
  return [stage && `Stage ${stage}`, model_part].filter(Boolean).join(', ');
}

/** Makes a section's part for each mesh and stage that has results. */
export async function forEachPlace(
  subject: Subject,
  section: string,
  make: (place: Place) => Promise<Markup>,
): Promise<Markup> {
  const { places } = subject.run;
  if (places.length === 0) {
    throw new WorkbenchError('NoResults', 'The run has written no results.', {
      hint: 'job_status says how it went.',
    });
  }
  const parts = [];
  for (const place of places) {
    if (places.length > 1) parts.push(subheading(headingOf(place)));
    parts.push(await orReason(subject, section, () => make(place)));
  }
  return together(parts);
}

/** A run may go on while its report is made, so each part says when it holds. */
export function momentOf({ step, time }: Pick<Provenance, 'step' | 'time'>): string {
  return time === undefined ? `step ${step}` : `step ${step}, time ${formatNumber(time)}`;
}

/** Results are worth showing even where their units are not known. */
export async function unitsOf({ asRun }: Subject): Promise<CaseUnits['unit']> {
  const known = await asRun().catch(() => undefined);
  return (dimension) => known?.units.unit(dimension) ?? '';
}

export function noteWarnings(subject: Subject, { warnings }: { warnings: string[] }): void {
  for (const warning of warnings) subject.warnings.add(warning);
}

export async function variablesAt({ call }: Subject, { source }: Place): Promise<string[]> {
  const { point_variables, cell_variables } = await call('results_summary', source);
  return [...new Set([...point_variables, ...cell_variables])];
}
