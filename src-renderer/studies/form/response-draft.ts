import { parsePoint } from '../../analysis/parse-point';
import { quantitiesFor } from '../../analysis/totals-units';
import type { CaseDescription, Input, Variable } from '../../client/types';
import { useCase } from '../../stores/case';
import { selectResults, useContent } from '../../stores/content';
import { useProbe } from '../../stores/probe';
import { useView } from '../../stores/view';
import { chooseComponent, isVector, MAGNITUDE } from '../../viewer/fields';
import { unitOf } from '../../viewer/units';

type Response = NonNullable<Input<'study_start'>['responses']>[number];
type Quantity = Extract<Response, { kind: 'integral' }>['quantity'];

/** One number of a variable. */
export interface Scalar {
  label: string;
  /** With the component, as in DISPLACEMENT_Y. */
  name: string;
  variable: Variable;
  component: number;
}

export interface Total {
  label: string;
  quantity: Quantity;
  column: string;
}

export interface ResponseDraft {
  kind: NonNullable<Response['kind']>;
  scalar: Scalar;
  total: Total;
  point: string;
  /** Empty for the whole model. */
  part: string;
  mode: string;
  reduction: NonNullable<Response['reduction']>;
}

const XYZ = ['X', 'Y', 'Z'];

/** What a run will hold, for a case of which none is on show. */
const USUAL_VARIABLES: Record<string, Record<string, string[]>> = {
  structural: { DISPLACEMENT: XYZ, NODAL_VON_MISES_STRESS: [], REACTION: XYZ },
  thermal: { TEMPERATURE: [] },
  fluid: { VELOCITY: XYZ, PRESSURE: [] },
  potential_flow: { VELOCITY_POTENTIAL: [] },
  coupled: { DISPLACEMENT: XYZ, TEMPERATURE: [], VELOCITY: XYZ, PRESSURE: [] },
};

const TOTALS: Total[] = [
  ...XYZ.map((axis): Total => {
    return {
      label: `Reaction ${axis}`,
      quantity: 'reaction',
      column: `force_${axis.toLowerCase()}`,
    };
  }),
  { label: 'Flow rate', quantity: 'flow_rate', column: 'flow_rate' },
  { label: 'Drag', quantity: 'lift_drag', column: 'drag' },
  { label: 'Lift', quantity: 'lift_drag', column: 'lift' },
  { label: 'Heat flow', quantity: 'heat_flow', column: 'heat_flow' },
  { label: 'Mass', quantity: 'mass', column: 'mass' },
  { label: 'Volume', quantity: 'mass', column: 'volume' },
  { label: 'Integral', quantity: 'integral', column: 'integral' },
  { label: 'Mean', quantity: 'integral', column: 'mean' },
];

function variablesOf({ analysis_type }: CaseDescription): Variable[] {
  const shown = selectResults(useContent.getState())?.variables ?? [];
  if (shown.length > 0) return shown;
  const usual = USUAL_VARIABLES[analysis_type ?? ''] ?? USUAL_VARIABLES.coupled;
  return Object.entries(usual).map(([name, component_names]) => {
    return { name, association: 'point', components: component_names.length || 1, component_names };
  });
}

function scalarsOf(variable: Variable): Scalar[] {
  const where = variable.association === 'cell' ? ' (by element)' : '';
  const whole = { name: variable.name, variable };
  if (variable.components === 1) return [{ ...whole, label: whole.name + where, component: 0 }];
  const components = variable.component_names.map((suffix, component) => {
    const name = `${variable.name}_${suffix}`;
    return { label: name + where, name, variable, component };
  });
  const magnitude = { ...whole, label: `|${whole.name}|${where}`, component: MAGNITUDE };
  return isVector(variable) ? [magnitude, ...components] : components;
}

/** What can be measured, and a first response: of the field on show, at the probed point. */
export function responseChoices(description: CaseDescription) {
  const variables = variablesOf(description);
  const scalars = variables.flatMap(scalarsOf);
  const hasModes = /eigen|buckling/.test(description.solver?.solver_type ?? '');
  const names = variables.map(({ name }) => name);
  const quantities: string[] = quantitiesFor(description, names, hasModes);
  const totals = TOTALS.filter(({ quantity }) => quantities.includes(quantity));
  const shown = selectResults(useContent.getState())?.variable;
  const component = shown && chooseComponent(shown, useView.getState().component);
  const probed = useProbe.getState().result?.readings.at(0)?.coordinates;
  const kindOfField = probed ? 'point' : 'max';
  const first: ResponseDraft = {
    kind: hasModes ? 'mode' : kindOfField,
    scalar:
      scalars.find((each) => each.variable === shown && each.component === component) ?? scalars[0],
    total: totals[0],
    point: probed?.join(', ') ?? '',
    part: '',
    mode: '1',
    reduction: 'final',
  };
  return { scalars, totals, hasModes, first };
}

export type ResponseChoices = ReturnType<typeof responseChoices>;

function pointResponse({ scalar, point: typed }: ResponseDraft) {
  const point = parsePoint(typed.trim(), unitOf('LENGTH', useCase.getState().description));
  if (!point) throw new Error('Give the point as x, y, z, such as 1, 0.1, 0.');
  const { name: variable, association, components } = scalar.variable;
  const component = scalar.component === MAGNITUDE ? ('magnitude' as const) : scalar.component;
  return {
    name: `${scalar.label} at (${point.map((value) => Number(value.toPrecision(4))).join(', ')})`,
    variable,
    point,
    association,
    component: components > 1 ? component : undefined,
    // The nearest node moves from one mesh to the next.
    interpolate: association === 'point' || undefined,
  };
}

function measureOf(draft: ResponseDraft): Response {
  const { kind, scalar, total, part } = draft;
  const on = part && ` on ${part}`;
  if (kind === 'point') return pointResponse(draft);
  if (kind === 'mode') {
    if (!/^[1-9]\d*$/.test(draft.mode.trim())) throw new Error('Modes count from 1.');
    return { kind, name: `Mode ${draft.mode.trim()}`, mode: Number(draft.mode) };
  }
  if (kind === 'integral') {
    const { label, quantity, column } = total;
    const variable = quantity === 'integral' ? scalar.name : undefined;
    const name = `${label}${variable ? ` of ${variable}` : ''}${on}`;
    return { kind, name, quantity, column, variable, parts: part ? [part] : undefined };
  }
  const name = `${kind === 'max' ? 'Max' : 'Min'} ${scalar.label}${on}`;
  const { association } = scalar.variable;
  return { kind, name, variable: scalar.name, association, part: part || undefined };
}

export function toResponse(draft: ResponseDraft): Response {
  const response = measureOf(draft);
  const reduction = draft.kind === 'mode' ? 'final' : draft.reduction;
  const ending = reduction === 'final' ? '' : `, ${reduction} over time`;
  return { ...response, name: response.name.slice(0, 100 - ending.length) + ending, reduction };
}
