// What each kind of filter can work on, and what it starts from.
import type { Bounds, Filter, Variable, Vector3 } from '../client/types';
import { cameraOf, useCamera } from '../stores/camera';
import type { ResultContent } from '../stores/content';
import { useView } from '../stores/view';
import { chooseComponent, isVector, MAGNITUDE } from '../viewer/fields';
import { centerOf, subtract, unionOf } from '../viewer/vectors';

export interface Operand {
  /** As the service names it: DISPLACEMENT_Y. */
  id: string;
  label: string;
  variable: Variable;
  component: number;
}

export function modelBounds({ pieces }: ResultContent): Bounds {
  return unionOf(pieces.map(({ surface }) => surface.bounds));
}

export function isFlat(content: ResultContent): boolean {
  const { min, max } = modelBounds(content);
  return subtract(max, min).includes(0);
}

function scalarsOf(variable: Variable): Operand[] {
  const { name, components, component_names } = variable;
  if (components === 1) return [{ id: name, label: name, variable, component: 0 }];
  const parts = component_names.map((part, component) => {
    return { id: `${name}_${part}`, label: `${name} ${part}`, variable, component };
  });
  const magnitude = { id: name, label: `${name} magnitude`, variable, component: MAGNITUDE };
  return isVector(variable) ? [magnitude, ...parts] : parts;
}

export function operandsOf(kind: Filter['kind'], { variables }: ResultContent): Operand[] {
  const nodal = variables.filter(({ association }) => association === 'point');
  if (kind === 'isosurface') return nodal.flatMap(scalarsOf);
  if (kind === 'threshold') return variables.flatMap(scalarsOf);
  return nodal.filter(isVector).map((variable) => {
    return { id: variable.name, label: variable.name, variable, component: MAGNITUDE };
  });
}

export function planeAcross(axis: number, content: ResultContent) {
  // The half nearer to the eye goes, so that the cut is seen.
  const sign = cameraOf(useCamera.getState()).toEye[axis] < 0 ? -1 : 1;
  return { normal: [0, 0, 0].with(axis, sign), point: centerOf(modelBounds(content)) };
}

function axisToCut(content: ResultContent): number {
  const { min, max } = modelBounds(content);
  const { toEye } = cameraOf(useCamera.getState());
  const facing = toEye.map((share, axis) => (max[axis] > min[axis] ? Math.abs(share) : -1));
  return facing.indexOf(Math.max(...facing));
}

export function filterOn(
  kind: Exclude<Filter['kind'], 'slice' | 'clip'>,
  operand: Operand,
): Filter {
  const { id: variable } = operand;
  return kind === 'threshold'
    ? { kind, variable, association: operand.variable.association }
    : { kind, variable };
}

/** Null if the results hold nothing that this kind works on. */
export function startingFilter(kind: Filter['kind'], content: ResultContent): Filter | null {
  if (kind === 'slice' || kind === 'clip') {
    return { kind, ...planeAcross(axisToCut(content), content) };
  }
  const { variable: shown } = content;
  const component = shown && chooseComponent(shown, useView.getState().component);
  const operands = operandsOf(kind, content);
  const named = operands.filter(({ variable }) => variable.name === shown?.name);
  const operand =
    named.find((each) => each.variable === shown && each.component === component) ??
    named.at(0) ??
    operands.find(({ id }) => id === 'VELOCITY') ??
    operands.at(0);
  return operand ? filterOn(kind, operand) : null;
}

export function toVector([x, y, z = 0]: number[]): Vector3 {
  return [x, y, z];
}
