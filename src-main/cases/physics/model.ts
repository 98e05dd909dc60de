import { rowsWhere, takeRows } from '../../mesh/edit/rows';
import type { Mesh } from '../../mesh/model';
import { stringAt } from '../../platform/json';
import { assignmentOf, AXES, splitComponent, type Assignment } from './assignments';
import type { Field } from './field';
import { hasPart, members, remember } from './mesh-questions';
import { TIES } from './process-kinds';
import { actsIn, timesOf, weakestSteps } from './steps';

/** A field with its mesh: what every check works on. */
export interface Model extends Field {
  mesh: Mesh;
  dimension: number;
  assignments: Assignment[];
  times: number[] | null;
}

/** Nodes on which one component is fixed: those of a part, or of a NodalData block by its place. */
export interface Hold {
  variable: string;
  axis: number;
  where: string | number;
}

export function modelOf(field: Field, mesh: Mesh, dimension: number): Model {
  const assignments = field.processes.flatMap(assignmentOf);
  return { ...field, mesh, dimension, assignments, times: timesOf(field) };
}

/** The part's path in the mesh. Undefined if there is none, which another check reports. */
export function pathOf({ roots, mesh }: Model, name: string | null): string | undefined {
  const [root, ...rest] = (name ?? '').split('.');
  const path = rest.join('.');
  return roots.includes(root) && hasPart(mesh, path) ? path : undefined;
}

/** Whether what holds the model cannot be told, for a name that the mesh lacks. */
export function hasStrayPart(model: Model): boolean {
  return model.assignments.some(({ part }) => pathOf(model, part) === undefined);
}

/** Whether a process or the mesh file gives the variable values of its own. */
export function isSetElsewhere({ assignments, mesh }: Model, name: string): boolean {
  const blocks = [...mesh.nodalData, ...mesh.elementalData, ...mesh.conditionalData];
  return [...assignments, ...blocks].some(({ variable }) => splitComponent(variable)[0] === name);
}

export function heldNodes(mesh: Mesh, { where }: Hold): Uint32Array {
  if (typeof where === 'string') return members(mesh, where, 'nodes');
  const { indices, fixed } = mesh.nodalData[where];
  return remember(mesh, ['fixed', where], () =>
    takeRows(
      indices,
      rowsWhere(fixed.length, (row) => fixed[row] !== 0),
    ),
  );
}

/** For each node, a bit for each fixed component. */
export function fixedBits(mesh: Mesh, holds: Hold[]): Uint8Array {
  const bits = new Uint8Array(mesh.nodes.ids.length);
  for (const hold of holds) for (const node of heldNodes(mesh, hold)) bits[node] |= 1 << hold.axis;
  return bits;
}

export function holdsOf(
  model: Model,
  variables: string[],
  assignments = model.assignments,
): Hold[] {
  const ofProcesses = assignments.flatMap(({ variable, part, fixed }) => {
    const where = pathOf(model, part);
    if (where === undefined) return [];
    return AXES.filter((axis) => fixed[axis]).map((axis) => ({ variable, axis, where }));
  });
  const ofMesh = model.mesh.nodalData.map((block, where) => {
    const [variable, axis] = splitComponent(block.variable);
    return { variable, axis, where };
  });
  return [...ofProcesses, ...ofMesh].filter(({ variable }) => variables.includes(variable));
}

/** What is fixed in each of the steps where least is. `when` is empty if time plays no part. */
export function holdsOverTime(model: Model, variables: string[]) {
  const { times } = model;
  if (!times) return [{ holds: holdsOf(model, variables), when: '' }];
  const fixing = model.assignments.filter(
    ({ variable, fixed }) => variables.includes(variable) && fixed.includes(true),
  );
  const intervals = fixing.map(({ interval }) => interval);
  return weakestSteps(intervals, times).map((step) => {
    const active = fixing.filter(({ interval }) => actsIn(interval, times, step));
    const time = Number(times[step].toPrecision(6));
    const when = active.length < fixing.length ? ` at t = ${time}, outside an interval` : '';
    return { holds: holdsOf(model, variables, active), when };
  });
}

/** For each tie process, the parts whose nodes it joins. */
export function tiesOf(model: Model): string[][] {
  const tying = model.processes.filter(({ module }) => TIES.test(module));
  return tying.map(({ parameters }) => {
    const sides = ['slave_model_part_name', 'master_model_part_name'].flatMap(
      (key) => stringAt(parameters, key) ?? [],
    );
    // Without two sides, its master may be any node.
    if (sides.length < 2) return [''];
    return sides.map(
      (name) => pathOf(model, name) ?? pathOf(model, `${model.roots[0]}.${name}`) ?? '',
    );
  });
}
