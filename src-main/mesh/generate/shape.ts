import { WorkbenchError } from '../../platform/errors';
import type { CellType } from '../cell-types';
import { concatenate, sequence, sortedUnique } from '../columns';
import { emptyMesh, emptyPart, type EntityBlock, type Mesh } from '../model';
import { defaultConditionName, defaultElementName, refuseOtherShape } from '../type-names';

export const MAX_GENERATED_ELEMENTS = 4_000_000;

export interface Patch {
  cell: CellType;
  connectivity: Uint32Array;
}

/** Generated cells that have no Kratos types yet. */
export interface Shape extends Patch {
  coordinates: Float64Array;
  /** Each faces outward, and belongs to the parts named. */
  boundaries: (Patch & { parts: string[] })[];
}

export interface ShapeTypes {
  element_name?: string | null;
  condition_name?: string | null;
  property_id?: number;
}

export function refuseTooManyElements(count: number): void {
  if (count <= MAX_GENERATED_ELEMENTS) return;
  throw new WorkbenchError(
    'TooLarge',
    `These divisions give ${count} elements; the limit is ${MAX_GENERATED_ELEMENTS}.`,
    { status: 413, hint: 'Use fewer divisions.' },
  );
}

export function entityBlock(name: string, patch: Patch, propertyId: number, firstId = 1) {
  const { cell, connectivity } = patch;
  const count = connectivity.length / cell.nodeCount;
  const propertyIds = new Uint32Array(count).fill(propertyId);
  const ids = sequence(count, firstId);
  return { name, cell, ids, propertyIds, connectivity } satisfies EntityBlock;
}

function conditionName(types: ShapeTypes, elementName: string, cell: CellType, isMixed: boolean) {
  const suited = defaultConditionName(elementName, cell);
  const given = types.condition_name ?? suited;
  const name = isMixed ? given.replace(/3D[34]N$/, `3D${cell.nodeCount}N`) : given;
  refuseOtherShape('conditions', name, cell, suited);
  return name;
}

export function meshOfShape(shape: Shape, types: ShapeTypes): Mesh {
  const propertyId = types.property_id ?? 1;
  const elementName = types.element_name ?? defaultElementName(shape.cell);
  refuseOtherShape('elements', elementName, shape.cell, defaultElementName(shape.cell));
  const nodeCount = shape.coordinates.length / 3;
  const elements = entityBlock(elementName, shape, propertyId);
  const mesh = emptyMesh();
  mesh.properties.push({ id: propertyId, entries: [], tables: [] });
  mesh.nodes = { ids: sequence(nodeCount, 1), coordinates: shape.coordinates };
  mesh.elements.push(elements);
  const domain = { nodes: sequence(nodeCount), elements: sequence(elements.ids.length) };
  mesh.parts.push({ ...emptyPart('domain'), ...domain });

  const cells = new Set(shape.boundaries.map(({ cell }) => cell));
  let count = 0;
  for (const cell of cells) {
    const boundaries = shape.boundaries.filter((boundary) => boundary.cell === cell);
    const name = conditionName(types, elementName, cell, cells.size > 1);
    const all = concatenate(boundaries.map(({ connectivity }) => connectivity));
    mesh.conditions.push(entityBlock(name, { cell, connectivity: all }, propertyId, count + 1));
    for (const { parts, connectivity } of boundaries) {
      const conditions = sequence(connectivity.length / cell.nodeCount, count);
      const nodes = sortedUnique(connectivity);
      mesh.parts.push(...parts.map((part) => ({ ...emptyPart(part), nodes, conditions })));
      count += conditions.length;
    }
  }
  return mesh;
}
