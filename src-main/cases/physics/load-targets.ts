// Whether a load is put where an element or condition reads it.
import { rowsWhere } from '../../mesh/edit/rows';
import type { Mesh } from '../../mesh/model';
import { orientOutward } from '../../mesh/query/sides';
import { stringAt } from '../../platform/json';
import { nameOf, type Assignment } from './assignments';
import type { Finding } from './field';
import { isPressure, mayRead, needsConditions, readerFor } from './load-readers';
import {
  blocksIn,
  byBlock,
  memberMask,
  members,
  nodeMaskOf,
  remember,
  tally,
} from './mesh-questions';
import type { Model } from './model';

export type Fault = Omit<Finding, 'source'> & Partial<Pick<Finding, 'source'>>;

export function ignored(load: Assignment, reason: string, hint: string): Fault {
  const message = `${nameOf(load)} would be ignored: ${reason}.`;
  return { severity: 'error', type: 'IgnoredLoad', message, hint };
}

function partlyIgnored(load: Assignment, where: string, hint: string): Fault {
  const message = `${nameOf(load)} would be ignored on ${where}.`;
  return { severity: 'warning', type: 'IgnoredLoad', message, hint };
}

/** The part's nodes that none of the named conditions has. */
function bareNodes(mesh: Mesh, path: string, names: string[]) {
  return remember(mesh, ['bare nodes', path, names], () => {
    const readers = mesh.conditions.filter(({ name }) => names.includes(name));
    const isRead = nodeMaskOf(mesh, readers);
    const bare = members(mesh, path, 'nodes').filter((node) => !isRead[node]);
    return tally(mesh, 'nodes', bare);
  });
}

function unreadByStructure({ mesh, dimension }: Model, load: Assignment, path: string) {
  const own = blocksIn(mesh, path, 'conditions');
  const cells = own.map(({ cell }) => cell);
  const hint = `Give the part conditions of the type ${readerFor(load.variable, dimension, cells)}.`;
  const reads = ({ name }: { name: string }) => mayRead(name, load.variable);
  const names = [...new Set(own.map(({ name }) => name))];
  const has = `the part has ${own.length > 0 ? `only ${names.join(', ')}` : 'no conditions'}`;
  if (load.on === 'nodes') {
    const readers = mesh.conditions.filter(reads).map(({ name }) => name);
    const { count, mesh_ids } = bareNodes(mesh, path, readers);
    const total = members(mesh, path, 'nodes').length;
    if (count === 0) return undefined;
    if (count === total) return { ...ignored(load, has, hint), mesh_ids };
    return { ...partlyIgnored(load, `${count} of its ${total} nodes`, hint), mesh_ids };
  }
  const readers = own.filter(reads);
  if (readers.length === 0) {
    const kind = own.length > 0 ? 'conditions' : 'nodes';
    return {
      ...ignored(load, has, hint),
      mesh_ids: tally(mesh, kind, members(mesh, path, kind)).mesh_ids,
    };
  }
  // Twins on the same cells, such as a point load beside a point moment, are as they should be.
  const plain = own.find(
    ({ name, cell }) =>
      !/Load|Moment/.test(name) && !reads({ name }) && cell.dimension === readers[0].cell.dimension,
  );
  if (!plain) return undefined;
  const readerNames = readers.map(({ name }) => name);
  const { count, mesh_ids } = bareNodes(mesh, path, readerNames);
  return count > 0 ? { ...partlyIgnored(load, `its ${plain.name}`, hint), mesh_ids } : undefined;
}

function unreadHeat({ mesh, solver }: Model, load: Assignment, path: string): Fault | undefined {
  if (load.on !== 'nodes') {
    const hint = 'Use assign_scalar_variable_process, with "constrained": false.';
    return ignored(load, `the thermal solver reads it from nodes, not from ${load.on}`, hint);
  }
  if (load.variable === 'HEAT_FLUX') {
    const isBoundary = path !== '' && blocksIn(mesh, path, 'elements').length === 0;
    if (!isBoundary || blocksIn(mesh, path, 'conditions').length === 0) return undefined;
    const message = `${nameOf(load)} is a source per volume, but the part is a boundary. The heat put in depends on the mesh.`;
    const hint = 'For a flux through a surface, use FACE_HEAT_FLUX.';
    return { severity: 'warning', type: 'MisplacedLoad', message, hint };
  }
  const replacement = stringAt(solver, 'element_replace_settings', 'condition_name') ?? '';
  if (/^(Line|Surface)Condition/.test(replacement)) {
    return ignored(load, `${replacement} reads no flux`, 'Set condition_name to ThermalFace.');
  }
  const all = mesh.conditions.map(({ name }) => name);
  const { count, mesh_ids } = bareNodes(mesh, path, all);
  if (count === 0) return undefined;
  const hint = 'Give the part conditions on its faces; the solver turns them into ThermalFace.';
  const isBare = blocksIn(mesh, path, 'conditions').length === 0;
  const isSure = count === members(mesh, path, 'nodes').length;
  if (isSure) return { ...ignored(load, 'the part has no conditions', hint), mesh_ids };
  return isBare ? { ...partlyIgnored(load, `${count} of its nodes`, hint), mesh_ids } : undefined;
}

/** Elements interpolate a body load from their nodes, so a boundary's reaches a little way in. */
function bodyLoadOnBoundary({ mesh }: Model, load: Assignment, path: string): Fault | undefined {
  const holdsElement = remember(mesh, ['holds an element', path], () => {
    const isOwn = memberMask(mesh, [path], 'nodes');
    return mesh.elements.some(({ ids, connectivity, cell: { nodeCount } }) =>
      ids.some((_, row) =>
        connectivity.subarray(row * nodeCount, (row + 1) * nodeCount).every((node) => isOwn[node]),
      ),
    );
  });
  if (holdsElement) return undefined;
  const message = `${nameOf(load)} acts on mass, but the part holds no whole element. The force depends on the mesh.`;
  const hint = 'Put self weight on a body. For a weight that rests here, use a total force.';
  return { severity: 'warning', type: 'MisplacedLoad', message, hint };
}

export function unreadLoad(model: Model, load: Assignment, path: string): Fault | undefined {
  const { variable, on } = load;
  if (on === 'other') return undefined;
  if (on !== 'conditions' && members(model.mesh, path, on).length === 0) {
    return ignored(
      load,
      `the part has no ${on}`,
      `List its ${on} in the mesh, or name another part.`,
    );
  }
  if (variable.endsWith('HEAT_FLUX')) return unreadHeat(model, load, path);
  if (needsConditions(variable) && on !== 'elements') return unreadByStructure(model, load, path);
  if (needsConditions(variable)) {
    return ignored(load, 'elements do not read it', 'Assign it to conditions.');
  }
  if (on === 'elements' || variable === 'EXTERNAL_PRESSURE') return undefined;
  if (on === 'nodes') return bodyLoadOnBoundary(model, load, path);
  const hint = 'Use assign_vector_by_direction_process on the body, with "constrained": false.';
  return ignored(load, 'conditions do not read it', hint);
}

function inwardFaces(mesh: Mesh, path: string, dimension: number) {
  const outward = orientOutward(mesh).mesh.conditions;
  const own = members(mesh, path, 'conditions');
  const flags = byBlock(mesh.conditions, own).flatMap(({ block, rows }) => {
    const { connectivity, cell } = block;
    const turned = outward[mesh.conditions.indexOf(block)].connectivity;
    const differs = (at: number) => connectivity[at] !== turned[at];
    return Array.from(rows, (row) => {
      const start = row * cell.nodeCount;
      return cell.dimension === dimension - 1 && (differs(start) || differs(start + 1));
    });
  });
  const inward = rowsWhere(own.length, (row) => flags[row]).map((row) => own[row]);
  return { total: own.length, ...tally(mesh, 'conditions', inward) };
}

/** The order of a face's nodes decides which way a pressure acts. */
export function misdirectedPressure(
  model: Model,
  load: Assignment,
  path: string,
): Fault | undefined {
  const { mesh, dimension } = model;
  if (!isPressure(load)) return undefined;
  const question = ['inward', path, dimension];
  const { total, count, mesh_ids } = remember(mesh, question, () =>
    inwardFaces(mesh, path, dimension),
  );
  if (count === 0) return undefined;
  const pushes = (dimension === 2) === load.variable.startsWith('POSITIVE');
  return {
    severity: 'warning',
    type: 'InwardFaces',
    message:
      count < total
        ? `${nameOf(load)} pushes on some faces and pulls on others: ${count} of ${total} face into the body.`
        : `The faces of ${load.part} face into the body, so a positive ${load.variable} ${pushes ? 'pushes' : 'pulls'}.`,
    hint: count < total ? 'Turn the conditions outward.' : 'Check that its sign is what you mean.',
    mesh_ids,
  };
}
