import { numberAt } from '../../platform/json';
import { readCaseSettings } from '../case-settings';
import { analysisTypeOfCase } from '../description';
import type { InspectedCase } from '../inspect-case';
import { CaseUnits } from '../quantities/case-units';
import { dimensionOf, type Dimension } from '../quantities/dimensions';
import type { InputDeclaration, OutputDeclaration } from './declarations';

export type Term = InputDeclaration | OutputDeclaration;

const BY_KIND: Partial<Record<Term['kind'], Dimension>> = {
  mach: 'number',
  cl: 'number',
  x_surface: 'length',
  compliance: 'moment',
  mass: 'mass',
  smooth_max_stress: 'pressure',
  mean_temperature: 'temperature',
};

/** Plane conduction and plane flow have no thickness, so their sums are per length. */
function dimensionOfTerm(term: Term, lacksDepth: boolean): Dimension | undefined {
  if (term.kind === 'f_surface') return lacksDepth ? 'force_per_length' : 'force';
  if (term.kind === 'mass' && lacksDepth) return undefined;
  if (!('variable' in term)) return BY_KIND[term.kind];
  if (term.variable === 'REACTION_FLUX') return lacksDepth ? 'power_per_length' : 'power';
  return term.variable.startsWith('REACTION_MOMENT') ? 'moment' : dimensionOf(term.variable);
}

/** Names and converts the units of one case's inputs and outputs. */
export class TermUnits {
  constructor(
    private readonly units: CaseUnits,
    private readonly lacksDepth: boolean,
  ) {}

  unit(term: Term): string | null {
    if (term.kind === 'alpha_deg') return 'deg';
    const dimension = dimensionOfTerm(term, this.lacksDepth);
    return dimension === 'number' ? '' : this.units.unit(dimension) || null;
  }

  number(term: Term, given: number | string): number {
    if (typeof given === 'number') return given;
    const degrees = term.kind === 'alpha_deg' && /^([-+.\d]+)\s*(deg|°)$/.exec(given.trim());
    return this.units.number(degrees ? degrees[1] : given, dimensionOfTerm(term, this.lacksDepth));
  }
}

export async function termUnitsOf(inspected: InspectedCase): Promise<TermUnits> {
  const unknown = { version: 1, units: null } as const;
  const settings = await readCaseSettings(inspected.case_dir).catch(() => unknown);
  const isPlane = numberAt(inspected.parameters?.value, 'solver_settings', 'domain_size') === 2;
  return new TermUnits(
    new CaseUnits(settings, [...inspected.settings, ...inspected.materials]),
    isPlane && analysisTypeOfCase(inspected) !== 'structural',
  );
}
