import type { Cells } from '../mesh/cells';
import type { Association, Field, Grid } from '../mesh/grid';
import { boundsOf, distanceBetween, pointAt } from '../mesh/query/bounds';
import { locatorOf, valueAt } from '../mesh/query/locate';
import { cellCentres, cellSizeAround, nearestPoint } from '../mesh/query/nearest';
import type { Bounds, Vector3 } from '../platform/arrays';
import { WorkbenchError } from '../platform/errors';
import { caveatsOf } from './derived/caveats';
import type { Probe } from './reply-schema';
import { nonFiniteCause } from './summary';
import { componentNames, fieldsNamed } from './variables';

export type Place =
  | { point: Vector3 }
  | { nodeIndex: number }
  | { entityIndex: number }
  | { nodeId: number }
  | { elementId: number };

export interface ProbeQuery {
  variable: string;
  place: Place;
  association?: Association;
  interpolate?: boolean;
}

/** How far beyond the bounding box, as a share of its diagonal, a point may lie without remark. */
const BOUNDS_MARGIN = 0.01;

const bounds = new WeakMap<Float64Array, Bounds>();
const centres = new WeakMap<Cells, Float64Array>();

/** x, y, z of each node, or of each cell's centre. */
export function sitesOf({ nodes, cells }: Grid, association: Association): Float64Array {
  if (association === 'point') return nodes.coordinates;
  const sites = centres.get(cells) ?? cellCentres(nodes.coordinates, cells);
  centres.set(cells, sites);
  return sites;
}

/** A scalar stands alone, and JSON has no NaN or infinity. */
export function replyValue(components: number[]): Probe['value'] {
  const values = components.map((value) => (Number.isFinite(value) ? value : null));
  return values.length === 1 ? values[0] : values;
}

export function chooseField(grid: Grid, { variable, place, association }: ProbeQuery): Field {
  const fields = fieldsNamed(grid, variable);
  const ofPlace = 'elementId' in place ? 'cell' : 'point';
  const suits = (field: Field) =>
    field.association === (association ?? field.association) &&
    ('point' in place || 'entityIndex' in place || field.association === ofPlace);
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
  if ('point' in place && count > 0) return nearestPoint(sites, place.point);
  const index =
    'nodeIndex' in place ? place.nodeIndex : 'entityIndex' in place ? place.entityIndex : 0;
  if (index < count) return index;
  throw new WorkbenchError(
    'NotFound',
    `There is no index ${index} among the file's ${count} values.`,
    {
      status: 404,
      hint: 'An index counts from 0 and is not an id. For an id, give node_id.',
    },
  );
}

/** Beyond the bounding box, or, as in a hole, farther from any node than the cells there are long. */
function isWellOutside({ nodes: { coordinates }, cells }: Grid, point: Vector3): boolean {
  const { min, max } = bounds.get(coordinates) ?? boundsOf(coordinates);
  bounds.set(coordinates, { min, max });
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

type Reading = Omit<Probe, 'variable' | 'association' | 'value'> & { values?: number[] };

function readNearest(grid: Grid, field: Field, place: Place): Reading {
  const { association, components } = field;
  const sites = sitesOf(grid, association);
  const index = locate(grid, place, sites);
  const coordinates = pointAt(sites, index);
  const distance = 'point' in place ? distanceBetween(coordinates, place.point) : 0;
  const warnings = [];
  if ('point' in place && distance > 0 && isWellOutside(grid, place.point)) {
    const site = association === 'point' ? 'node' : 'cell centre';
    warnings.push(
      `The point lies outside the mesh. The value is that of the nearest ${site}, ${distance.toPrecision(4)} away. Check the coordinates and their unit.`,
    );
  }
  return {
    ...identify(grid, association, index),
    coordinates,
    distance_from_query: distance,
    values: [...field.values.subarray(index * components, (index + 1) * components)],
    warnings,
  };
}

function readInterpolated(grid: Grid, field: Field, point: Vector3): Reading {
  const location = locatorOf(grid).locate(point);
  if (location) {
    return {
      ...identify(grid, 'cell', location.cell),
      inside: true,
      coordinates: point,
      distance_from_query: location.distance,
      values: valueAt(field, location),
      warnings: [],
    };
  }
  const { coordinates } = grid.nodes;
  const distance = distanceBetween(pointAt(coordinates, nearestPoint(coordinates, point)), point);
  const warning = `The point lies outside the mesh, so it has no value. The nearest node is ${distance.toPrecision(4)} away; leave out interpolate to read that.`;
  return {
    node_index: null,
    inside: false,
    coordinates: point,
    distance_from_query: distance,
    warnings: [warning],
  };
}

export function probeGrid(grid: Grid, query: ProbeQuery): Probe {
  const { variable, place, interpolate } = query;
  const field = chooseField(grid, query);
  const { values, warnings, ...where } =
    interpolate && 'point' in place
      ? readInterpolated(grid, field, place.point)
      : readNearest(grid, field, place);
  if (values && !values.every(Number.isFinite))
    warnings.push(`${variable} is ${values.join(', ')} here. ${nonFiniteCause(field)}`);
  return {
    variable,
    association: field.association,
    ...where,
    value: values ? replyValue(values) : null,
    ...(field.components > 1 && { component_names: componentNames(grid, field) }),
    warnings: [...warnings, ...caveatsOf(grid, [variable])],
  };
}
