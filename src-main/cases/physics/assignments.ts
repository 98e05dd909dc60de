import { stringAt } from '../../platform/json';
import { intervalOf } from '../load-intervals';
import type { Process } from './field';
import { ASSIGNS } from './process-kinds';

/** What a stock process does to one variable. A scalar is the first component. */
export interface Assignment {
  process: Process;
  /** Without its component. */
  variable: string;
  part: string;
  /** `nodes` is their historical data. */
  on: 'nodes' | 'conditions' | 'elements' | 'other';
  /** Null where it sets nothing, and NaN where the value is a formula or otherwise unknown. */
  values: (number | null)[];
  fixed: boolean[];
  interval: [start: number, end: number];
}

export const AXES = [0, 1, 2];
export const AXIS_NAMES = ['x', 'y', 'z'];

const UNKNOWN = [NaN, NaN, NaN];
const FLOW_BOUNDARIES: Record<string, string> = {
  apply_inlet_process: 'VELOCITY',
  apply_noslip_process: 'VELOCITY',
  apply_outlet_process: 'PRESSURE',
};

export function splitComponent(name: string): [variable: string, axis: number] {
  const match = /^(.*)_([XYZ])$/.exec(name);
  return match ? [match[1], 'XYZ'.indexOf(match[2])] : [name, 0];
}

export function numberOf(value: unknown): number {
  return typeof value === 'number' || typeof value === 'string' ? Number(value) : NaN;
}

function directed(modulus: unknown, direction: unknown): number[] {
  const size = numberOf(modulus);
  if (size === 0) return [0, 0, 0];
  if (!Array.isArray(direction)) return UNKNOWN;
  const components = AXES.map((axis) => numberOf(direction[axis]));
  const length = Math.hypot(...components);
  return components.map((component) => (component === 0 ? 0 : (size * component) / length));
}

function valuesOf({ module, parameters }: Process, axis: number): (number | null)[] {
  const { value, modulus, direction } = parameters;
  if (module === 'apply_noslip_process') return [0, 0, 0];
  if (/by_direction|inlet/.test(module)) return directed(modulus, direction);
  if (/scalar|outlet/.test(module))
    return AXES.map((one) => (one === axis ? numberOf(value) : null));
  if (!Array.isArray(value)) return UNKNOWN;
  return AXES.map((one) => (value[one] === null ? null : numberOf(value[one])));
}

function targetOf(module: string): Assignment['on'] {
  if (/_to_conditions?_/.test(module)) return 'conditions';
  if (/_to_elements?_/.test(module)) return 'elements';
  return module.includes('_to_') ? 'other' : 'nodes';
}

export function assignmentOf(process: Process): Assignment[] {
  const { module, parameters } = process;
  const part = stringAt(parameters, 'model_part_name') ?? '';
  const common = { process, part, interval: intervalOf(parameters) };
  if (module === 'distribute_load_on_surface_process') {
    const values = AXES.map((axis) => ([parameters.load].flat()[axis] === 0 ? 0 : NaN));
    return [{ ...common, variable: 'SURFACE_LOAD', on: 'conditions', values, fixed: [] }];
  }
  const isFlowBoundary = Object.hasOwn(FLOW_BOUNDARIES, module);
  if (!ASSIGNS.test(module) && !isFlowBoundary) return [];
  const name = isFlowBoundary ? FLOW_BOUNDARIES[module] : stringAt(parameters, 'variable_name');
  const [variable, axis] = splitComponent(name ?? '');
  const on = targetOf(module);
  const values = valuesOf(process, axis);
  const { constrained } = parameters;
  const fixed = values.map((value, one) => {
    const isAsked = (Array.isArray(constrained) ? constrained[one] : constrained) !== false;
    return on === 'nodes' && value !== null && isAsked;
  });
  return [{ ...common, variable, on, values, fixed }];
}

/** The components that are not zero. */
export function activeAxes({ values }: Assignment): number[] {
  return AXES.filter((axis) => values[axis] !== null && values[axis] !== 0);
}

export function nameOf({ variable, part }: Assignment): string {
  return `${variable} on ${part}`;
}
