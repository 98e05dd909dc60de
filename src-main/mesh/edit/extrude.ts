import { alternativesHint } from '../../platform/suggest';
import { concatenate, sequence } from '../columns';
import { ENTITY_KINDS, type EntityBlock, type Mesh } from '../model';
import { boundsOf, distanceBetween } from '../query/bounds';
import { highestDimension, orientOutward } from '../query/sides';
import { addConditions, nameByNodeCount } from './boundary';
import { readyToSweep, refuseExtrusion, sweepsFor, sweptName } from './extrude-cells';
import { Stack } from './extrude-stack';
import { unreliableCells } from './derived-names';
import { flipCells } from './flip';
import { takeConstraints } from './keep';
import { handDown, isLumped, numberChildren, refuseLargeResult, type Lineage } from './lineage';
import { addToPart } from './parts';
import { rowsWithin, takeRows } from './rows';

const PLANE_TOLERANCE = 1e-6;
const CAPS = ['zmin', 'zmax'];

type Names = Record<string, string> | null;

export interface ExtrusionOptions {
  heights: number[];
  z0: number;
  element_names?: Names;
  condition_names?: Names;
  cap_condition_names?: Names;
}

/** The z of each layer's foot and middle, and at last of the far end. */
function levelsOf({ heights, z0 }: ExtrusionOptions): number[] {
  const levels = [z0];
  for (const height of heights) {
    const foot = levels[levels.length - 1];
    // Fifteen digits, so that ten layers of 0.1 end at 1.
    const head = Number((foot + height).toPrecision(15));
    if (!((head - foot) * heights[0] > 0) || !Number.isFinite(head)) {
      refuseExtrusion(
        `A height of ${height} makes no layer beyond z = ${foot}.`,
        'Heights are thicknesses: all positive, or all negative to extrude downward.',
      );
    }
    levels.push(foot / 2 + head / 2, head);
  }
  return levels;
}

function checkInput(mesh: Mesh, options: ExtrusionOptions): void {
  const { min, max } = boundsOf(mesh.nodes.coordinates);
  if (max[2] - min[2] > PLANE_TOLERANCE * distanceBetween(min, max)) {
    refuseExtrusion(
      `The mesh is not in a plane of constant z: it spans ${min[2]} to ${max[2]}.`,
      'Turn a flat mesh into the x-y plane with mdpa_transform.',
    );
  }
  if (highestDimension([...mesh.elements, ...mesh.geometries]) === 0) {
    refuseExtrusion(
      'The mesh has no lines or surface cells to extrude.',
      'Give a mesh with elements.',
    );
  }
  const taken = mesh.parts.find(({ name }) => CAPS.includes(name));
  if (taken) {
    refuseExtrusion(
      `The mesh has a part ${taken.name} already.`,
      'Rename it: a cap takes that name.',
    );
  }
  const named = { elements: options.element_names, conditions: options.condition_names };
  for (const kind of ['elements', 'conditions'] as const) {
    const names = mesh[kind].map(({ name }) => name);
    const unknown = Object.keys(named[kind] ?? {}).find((name) => !names.includes(name));
    if (unknown === undefined) continue;
    refuseExtrusion(
      `The mesh has no ${kind} of type ${unknown}.`,
      alternativesHint(unknown, names, 'types'),
    );
  }
}

/** Each constraint holds on every level that has all its nodes. */
function stackedConstraints(old: Mesh, stack: Stack) {
  const made = old.constraints.map((block) => {
    const width = block.masterCount + 1;
    const choices = [
      sequence(block.ids.length),
      rowsWithin(block.connectivity, width, stack.hasMiddle),
    ];
    const byLevel = stack.levels.map((_, level) => choices[level % 2]);
    const rows = concatenate(byLevel);
    const connectivity = concatenate(
      byLevel.map((some, level) => stack.lift(takeRows(block.connectivity, some, width), level)),
    );
    return [{ block: { ...takeConstraints(block, rows), connectivity }, rows }];
  });
  return numberChildren(old, 'constraints', made);
}

function withCaps(mesh: Mesh, old: Mesh, stack: Stack, options: ExtrusionOptions): Mesh {
  const body = old.elements.length > 0 ? old.elements : old.geometries;
  const dimension = highestDimension(body);
  const flat = body.filter(({ cell }) => cell.dimension === dimension);
  const ends = [0, stack.levels.length - 1];
  if (options.heights[0] < 0) ends.reverse();
  let capped = mesh;
  for (const [i, part] of CAPS.entries()) {
    capped = addToPart(capped, part, {
      nodes: stack.lift(sequence(old.nodes.ids.length), ends[i]),
    });
    if (!options.cap_condition_names) continue;
    const sides = flat.map((block) => {
      const upward = readyToSweep(old.nodes.coordinates, block, dimension === 1);
      const outward = part === 'zmin' ? flipCells(block.cell, upward) : upward;
      return { cell: block.cell, connectivity: stack.lift(outward, ends[i]) };
    });
    const name = nameByNodeCount(options.cap_condition_names, 'cap_condition_names');
    const propertyId = flat[0].propertyIds.at(0) ?? 1;
    capped = addConditions(capped, sides, { name, part, propertyId }).mesh;
  }
  return capped;
}

/** Sweeps a flat mesh along z, in layers. */
export function extrudeMesh(old: Mesh, options: ExtrusionOptions) {
  const layers = options.heights.length;
  const sweepOf = sweepsFor(old);
  const sizeOf = ({ cell, ids }: EntityBlock) => ids.length * sweepOf(cell).nodes.length;
  const perLayer = ENTITY_KINDS.flatMap((kind) => old[kind].map(sizeOf)).reduce((a, b) => a + b, 0);
  refuseLargeResult(layers * Math.max(perLayer, old.nodes.ids.length), 'Use fewer layers.');
  checkInput(old, options);

  const notes = new Set<string>();
  const stack = new Stack(old, levelsOf(options), sweepOf);
  const constraints = stackedConstraints(old, stack);
  const lineage: Lineage = { nodes: stack.parents, constraints: constraints.parents };
  const swept: Partial<Mesh> = { nodes: stack.nodes(), constraints: constraints.blocks };
  for (const kind of ENTITY_KINDS) {
    const names = kind === 'elements' ? options.element_names : options.condition_names;
    const chosen = new Map(Object.entries(names ?? {}));
    const made = old[kind].map((block) => {
      const sweep = sweepOf(block.cell);
      const name = sweptName(kind, block, sweep.cell, chosen, notes);
      const flat = readyToSweep(old.nodes.coordinates, block, options.heights[0] < 0);
      const { connectivity, rows } = stack.sweep(block.cell, flat, sweep);
      const propertyIds = takeRows(block.propertyIds, rows);
      return [{ block: { name, cell: sweep.cell, propertyIds, connectivity }, rows }];
    });
    ({ blocks: swept[kind], parents: lineage[kind] } = numberChildren(old, kind, made));
  }

  const { cad, ...carried } = handDown(old, lineage);
  if (cad) notes.add('The extruded mesh no longer follows the CAD file.');
  for (const { variable } of old.nodalData.filter((block) => isLumped(block.variable))) {
    notes.add(`${variable} is repeated on every level of nodes, so its total has grown.`);
  }
  const { mesh, flipped } = orientOutward({ ...carried, ...swept });
  if (flipped > 0) notes.add(`${flipped} conditions faced inward, and were turned outward.`);
  return {
    mesh: withCaps(mesh, old, stack, options),
    result: { layers },
    notes: [...notes, ...unreliableCells(mesh)],
  };
}
