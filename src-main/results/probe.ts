import type { Association, Field, Grid } from '../mesh/grid';
import { boundsOf, distanceBetween, pointAt } from '../mesh/query/bounds';
import { cellCentres, cellSizeAround, nearestPoint } from '../mesh/query/nearest';
import type { Vector3 } from '../platform/arrays';
import { WorkbenchError } from '../platform/errors';
import type { Probe } from './reply-schema';
import { nonFiniteCause } from './summary';
import { componentNames, fieldsNamed } from './variables';

export type Place =
  { point: Vector3 } | { nodeIndex: number } | { nodeId: number } | { elementId: number };

export interface ProbeQuery {
  variable: string;
  place: Place;
  association?: Association;
}

/** How far beyond the bounding box, as a share of its diagonal, a point may lie without remark. */
const BOUNDS_MARGIN = 0.01;

function chooseField(grid: Grid, { variable, place, association }: ProbeQuery): Field {
  const fields = fieldsNamed(grid, variable);
  const ofPlace = 'elementId' in place ? 'cell' : 'point';
  const suits = (field: Field) =>
    field.association === (association ?? field.association) &&
    ('point' in place || field.association === ofPlace);
  const field = fields.find(suits);
  if (field) return field;
  const isOnPoints = fields[0].association === 'point';
  throw new WorkbenchError(
    'InvalidArguments',
    `${variable} is ${fields[0].association} data in this file.`,
    {
      hint: `Leave out association, and give point, ${isOnPoints ? 'node_id or node_index' : 'or element_id'}.`,
    },
  );
}

function indexOfId(ids: Uint32Array, id: number, noun: string): number {
  const index = ids.indexOf(id);
  if (index >= 0) return index;
  const hasIds = ids.length > 0;
  throw new WorkbenchError(
    'NotFound',
    hasIds ? `The file has no ${noun} ${id}.` : `The file has no ${noun} ids.`,
    {
      status: 404,
      hint: hasIds
        ? 'A file may hold only one part of the model. Check the id, or give point instead.'
        : "Give point instead, or read the job's own results with job_id.",
    },
  );
}

function locate(grid: Grid, place: Place, sites: Float64Array): number {
  const count = sites.length / 3;
  if ('nodeId' in place) return indexOfId(grid.nodes.ids, place.nodeId, 'node');
  if ('elementId' in place) return indexOfId(grid.cells.ids, place.elementId, grid.cellKind);
  const index = 'point' in place ? nearestPoint(sites, place.point) : place.nodeIndex;
  if (index < count) return index;
  throw new WorkbenchError(
    'NotFound',
    `There is no index ${index} among the file's ${count} values.`,
    {
      status: 404,
      hint: 'node_index counts from 0 and is not an id. For an id, give node_id.',
    },
  );
}

/** Beyond the bounding box, or, as in a hole, farther from any node than the cells there are long. */
function isWellOutside({ nodes: { coordinates }, cells }: Grid, point: Vector3): boolean {
  const { min, max } = boundsOf(coordinates);
  const margin = BOUNDS_MARGIN * distanceBetween(min, max);
  if (point.some((value, axis) => value < min[axis] - margin || value > max[axis] + margin))
    return true;
  const node = nearestPoint(coordinates, point);
  const size = cellSizeAround(coordinates, cells, node);
  return distanceBetween(pointAt(coordinates, node), point) > (size || margin);
}

function identify({ nodes, cells, cellKind }: Grid, association: Association, index: number) {
  if (association === 'point') {
    return { node_index: index, ...(nodes.ids.length > 0 && { node_id: nodes.ids[index] }) };
  }
  const id =
    cellKind === 'element' ? { element_id: cells.ids[index] } : { condition_id: cells.ids[index] };
  return { node_index: null, cell_index: index, ...(cells.ids.length > 0 && id) };
}

/** The value at one node or cell. Nothing is interpolated. */
export function probeGrid(grid: Grid, query: ProbeQuery): Probe {
  const { variable, place } = query;
  const field = chooseField(grid, query);
  const { association, components } = field;
  const sites =
    association === 'point'
      ? grid.nodes.coordinates
      : cellCentres(grid.nodes.coordinates, grid.cells);
  const index = locate(grid, place, sites);
  const coordinates = pointAt(sites, index);
  const distance = 'point' in place ? distanceBetween(coordinates, place.point) : 0;
  const exact = [...field.values.subarray(index * components, (index + 1) * components)];
  const values = exact.map((value) => (Number.isFinite(value) ? value : null));

  const warnings = [];
  if ('point' in place && isWellOutside(grid, place.point)) {
    const site = association === 'point' ? 'node' : 'cell centre';
    warnings.push(
      `The point lies outside the mesh. The value is that of the nearest ${site}, ${distance.toPrecision(4)} away. Check the coordinates and their unit.`,
    );
  }
  if (values.includes(null))
    warnings.push(`${variable} is ${exact.join(', ')} here. ${nonFiniteCause(field)}`);
  return {
    variable,
    association,
    ...identify(grid, association, index),
    coordinates,
    distance_from_query: distance,
    value: components === 1 ? values[0] : values,
    ...(components > 1 && { component_names: componentNames(grid, field) }),
    warnings,
  };
}
