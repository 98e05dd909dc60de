import type { CaseDescription, Output } from '../client/types';
import type { Quantity } from './store';

export type Totals = Output<'results_integrate'>;
export type Sums = Totals['total'];
export type SumKey = keyof Sums;

type Units = [si: string, millimetres: string];

const FORCE: Units = ['N', 'N'];
const MOMENT: Units = ['N·m', 'N·mm'];
const POWER: Units = ['W', 'mW'];

/** In the order of the table's columns. */
export const SUMS: Partial<Record<SumKey, { name: string; units?: Units }>> = {
  drag: { name: 'Drag', units: FORCE },
  lift: { name: 'Lift', units: FORCE },
  drag_coefficient: { name: 'Cd' },
  lift_coefficient: { name: 'Cl' },
  force: { name: 'Force', units: FORCE },
  moment: { name: 'Moment', units: MOMENT },
  applied_force: { name: 'Applied force', units: FORCE },
  applied_moment: { name: 'Applied moment', units: MOMENT },
  flow_rate: { name: 'Flow out', units: ['m³/s', 'mm³/s'] },
  mass_flow_rate: { name: 'Mass flow out', units: ['kg/s', 't/s'] },
  heat_flow: { name: 'Heat in', units: POWER },
  fixed_temperature: { name: 'At fixed temperature', units: POWER },
  surface_flux: { name: 'Surface flux', units: POWER },
  convection: { name: 'Convection', units: POWER },
  radiation: { name: 'Radiation', units: POWER },
  mass: { name: 'Mass', units: ['kg', 't'] },
  volume: { name: 'Volume', units: ['m³', 'mm³'] },
  centre_of_mass: { name: 'Centre of mass', units: ['m', 'mm'] },
  integral: { name: 'Integral' },
  mean: { name: 'Mean' },
  size: { name: 'Size' },
};

export const QUANTITY_LABELS: Record<Quantity, string> = {
  reaction: 'Reactions and loads',
  flow_rate: 'Flow rates',
  lift_drag: 'Lift and drag',
  heat_flow: 'Heat flow',
  mass: 'Mass and volume',
  integral: 'Integral of the field',
};

const NEEDED_VARIABLES: Record<Quantity, string[] | null> = {
  reaction: ['DISPLACEMENT'],
  flow_rate: ['VELOCITY'],
  lift_drag: ['PRESSURE', 'PRESSURE_COEFFICIENT', 'VELOCITY_POTENTIAL'],
  heat_flow: ['TEMPERATURE'],
  mass: null,
  integral: null,
};
const OF_PHYSICS: Record<string, Quantity[]> = {
  structural: ['reaction'],
  fluid: ['flow_rate', 'lift_drag'],
  potential_flow: ['lift_drag'],
  thermal: ['heat_flow'],
};

/** The likeliest first. A coupled case's mesh tells its physics by its variables. */
export function quantitiesFor(
  description: CaseDescription | null,
  variables: string[],
  isMode: boolean,
) {
  const isSingle = description?.kind === 'single_stage';
  const byPhysics = isSingle ? OF_PHYSICS[description.analysis_type ?? ''] : undefined;
  const byVariables = (Object.keys(NEEDED_VARIABLES) as Quantity[]).filter((quantity) =>
    NEEDED_VARIABLES[quantity]?.some((name) => variables.includes(name)),
  );
  // A mode shape has no scale, and so no forces.
  const own = isMode ? [] : (byPhysics ?? byVariables);
  return [...own, 'mass', 'integral'] satisfies Quantity[];
}

/** A plane structure has a thickness. Other plane models give their sums per unit of depth. */
export function unitOfSum(
  key: SumKey,
  description: CaseDescription | null,
  convention = '',
): string {
  const units = SUMS[key]?.units;
  if (!units || !description?.units) return '';
  const isSi = description.units === 'SI';
  const unit = units[isSi ? 0 : 1];
  if (key === 'centre_of_mass' || description.solver?.domain_size === 3) return unit;
  if (description.kind !== 'single_stage') return '';
  if (description.analysis_type === 'structural') return unit;
  // Only the reply tells a plane model from an axisymmetric one.
  return /per unit depth/i.test(convention) ? `${unit} per ${isSi ? 'm' : 'mm'}` : '';
}
