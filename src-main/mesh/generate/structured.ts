import { WorkbenchError } from '../../platform/errors';
import { CELLS, type CellType } from '../cell-types';
import { concatenate, sequence, sortedUnique } from '../columns';
import { emptyMesh, emptyPart, type Mesh } from '../model';
import { defaultConditionName, defaultElementName, refuseOtherShape } from '../type-names';
import { entityBlock, refuseTooManyElements } from './shape';

const PROPERTY_ID = 1;

export interface StructuredMeshOptions {
  kind: 'line' | 'rectangle' | 'box';
  size: number[];
  divisions: number[];
  elementName?: string;
  conditionName?: string;
  /** Splits each cell into two triangles, or six tetrahedra. */
  triangles?: boolean;
}

/** The cells that fill one grid cell. Bit n of a corner's number is its step along axis n. */
interface Filling {
  cell: CellType;
  corners: number[];
}

const POINT: Filling = { cell: CELLS.point, corners: [0] };
const LINE: Filling = { cell: CELLS.line2, corners: [0, 1] };
const WHOLE: Filling[] = [
  POINT,
  LINE,
  { cell: CELLS.quadrilateral4, corners: [0, 1, 3, 2] },
  { cell: CELLS.hexahedron8, corners: [0, 1, 3, 2, 4, 5, 7, 6] },
];
// Every split runs from the lowest corner to the highest, so neighbours and boundaries conform.
const SPLIT: Filling[] = [
  POINT,
  LINE,
  { cell: CELLS.triangle3, corners: [0, 1, 3, 0, 3, 2] },
  {
    cell: CELLS.tetrahedron4,
    corners: [0, 1, 3, 7, 0, 3, 2, 7, 0, 2, 6, 7, 0, 6, 4, 7, 0, 4, 5, 7, 0, 5, 1, 7],
  },
];

/** By axis, the low side and the high side. */
const SIDES = {
  line: [['start', 'end']],
  rectangle: [
    ['left', 'right'],
    ['bottom', 'top'],
  ],
  box: [
    ['xmin', 'xmax'],
    ['ymin', 'ymax'],
    ['zmin', 'zmax'],
  ],
};

interface Axis {
  divisions: number;
  /** How far the node index moves with one step. */
  stride: number;
}

function fill(axes: Axis[], firstNode: number, corners: number[]): Uint32Array {
  const offsets = corners.map((corner) =>
    axes.reduce((offset, { stride }, n) => offset + ((corner >> n) & 1) * stride, 0),
  );
  const gridCells = axes.reduce((count, { divisions }) => count * divisions, 1);
  const connectivity = new Uint32Array(gridCells * offsets.length);
  for (let gridCell = 0; gridCell < gridCells; gridCell++) {
    let lowest = firstNode;
    let rest = gridCell;
    for (const { divisions, stride } of axes) {
      lowest += (rest % divisions) * stride;
      rest = Math.floor(rest / divisions);
    }
    for (let i = 0; i < offsets.length; i++)
      connectivity[gridCell * offsets.length + i] = lowest + offsets[i];
  }
  return connectivity;
}

function reversed({ cell, corners }: Filling): number[] {
  const count = cell.nodeCount;
  return corners.map((_, i) => corners[i - (i % count) + (count - 1 - (i % count))]);
}

function sideConnectivity(axes: Axis[], axis: number, isHigh: boolean, filling: Filling) {
  // Filled along the other axes in order, a side faces +x, -y or +z.
  const facesHigh = axis !== 1;
  return fill(
    axes.toSpliced(axis, 1),
    isHigh ? axes[axis].divisions * axes[axis].stride : 0,
    facesHigh === isHigh ? filling.corners : reversed(filling),
  );
}

function gridCoordinates(axes: Axis[], size: number[], nodeCount: number): Float64Array {
  const coordinates = new Float64Array(3 * nodeCount);
  axes.forEach(({ divisions, stride }, n) => {
    for (let node = 0; node < nodeCount; node++) {
      const step = Math.floor(node / stride) % (divisions + 1);
      coordinates[3 * node + n] = step === divisions ? size[n] : (size[n] * step) / divisions;
    }
  });
  return coordinates;
}

function checkExtent({ kind, size, divisions }: StructuredMeshOptions, filling: Filling): void {
  const dimension = SIDES[kind].length;
  const isLength = (length: number) => length >= 1e-100 && length <= 1e100;
  const isCount = (count: number) => Number.isInteger(count) && count > 0;
  const fits = size.length === dimension && divisions.length === dimension;
  if (!fits || !size.every(isLength) || !divisions.every(isCount)) {
    const example = (values: number[]) => JSON.stringify(values.slice(0, dimension));
    throw new WorkbenchError(
      'InvalidArguments',
      `A ${kind} needs ${dimension} positive lengths in size and ${dimension} whole numbers in divisions.`,
      { hint: `For example: size ${example([1, 0.2, 0.1])}, divisions ${example([20, 4, 2])}.` },
    );
  }
  const perGridCell = filling.corners.length / filling.cell.nodeCount;
  refuseTooManyElements(divisions.reduce((product, factor) => product * factor, perGridCell));
}

function fillingsOf({ kind, triangles }: Pick<StructuredMeshOptions, 'kind' | 'triangles'>) {
  return (triangles ? SPLIT : WHOLE).slice(SIDES[kind].length - 1);
}

export function structuredCells(options: Pick<StructuredMeshOptions, 'kind' | 'triangles'>) {
  const [boundary, domain] = fillingsOf(options);
  return { elements: domain.cell, conditions: boundary.cell };
}

/** Ids run from 1 with x fastest. Every boundary faces outward: in 2D, the domain is to its left. */
export function structuredMesh(options: StructuredMeshOptions): Mesh {
  const { kind, size, divisions } = options;
  const [boundary, domain] = fillingsOf(options);
  checkExtent(options, domain);
  const elementName = options.elementName ?? defaultElementName(domain.cell);
  refuseOtherShape('elements', elementName, domain.cell, defaultElementName(domain.cell));
  const suitedCondition = defaultConditionName(elementName, boundary.cell);
  const conditionName = options.conditionName ?? suitedCondition;
  refuseOtherShape('conditions', conditionName, boundary.cell, suitedCondition);
  const hasConditions = kind !== 'line' || options.conditionName !== undefined;

  let nodeCount = 1;
  const axes = divisions.map((count) => {
    const stride = nodeCount;
    nodeCount *= count + 1;
    return { divisions: count, stride };
  });
  const mesh = emptyMesh();
  const cells = { cell: domain.cell, connectivity: fill(axes, 0, domain.corners) };
  const elements = entityBlock(elementName, cells, PROPERTY_ID);
  mesh.properties.push({ id: PROPERTY_ID, entries: [], tables: [] });
  mesh.nodes = { ids: sequence(nodeCount, 1), coordinates: gridCoordinates(axes, size, nodeCount) };
  mesh.elements.push(elements);
  mesh.parts.push({
    ...emptyPart('domain'),
    nodes: sequence(nodeCount),
    elements: sequence(elements.ids.length),
  });

  let conditionCount = 0;
  const sides = SIDES[kind].flat().map((name, side) => {
    const connectivity = sideConnectivity(axes, side >> 1, side % 2 === 1, boundary);
    const count = hasConditions ? connectivity.length / boundary.cell.nodeCount : 0;
    const conditions = sequence(count, conditionCount);
    conditionCount += count;
    mesh.parts.push({ ...emptyPart(name), nodes: sortedUnique(connectivity), conditions });
    return connectivity;
  });
  const faces = { cell: boundary.cell, connectivity: concatenate(sides) };
  if (hasConditions) mesh.conditions.push(entityBlock(conditionName, faces, PROPERTY_ID));
  return mesh;
}
