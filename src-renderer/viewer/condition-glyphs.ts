// Which glyphs stand for a condition, and where.
import type { Bounds, CaseCondition, Vector3 } from '../client/types';
import type { Glyph, ShapeName } from './glyph-shapes';
import { add, centerOf, diagonalOf, dot, normalize, scale, subtract } from './vectors';

/** An arrow's length, as a share of the model's diagonal. */
const SIZE = 0.065;
/** The least distance between two glyphs, in arrow lengths. */
const SPACING = 0.6;
const GRAVITY_SIZE = 1.5;
/** Of a cosine: below it, a direction lies in the surface. */
const GRAZING = 0.2;
/** In arrow lengths: lifts a glyph that lies in the surface out of it. */
const LIFT = 0.13;

const AXES: Record<string, Vector3> = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

const COLORS: Record<CaseCondition['role'], string> = {
  support: '#4c6ef5',
  load: '#f03e3e',
  tie: '#be4bdb',
  heat: '#f03e3e',
  inlet: '#228be6',
  outlet: '#be4bdb',
  wall: '#6b7890',
  initial: '#6b7890',
};
const EXCHANGE_COLOR = '#15aabf';

const MARKS: Record<string, ShapeName> = {
  fix_temperature: 'ball',
  volume_heat_source: 'diamond',
  convection: 'fins',
  radiation: 'spike',
  tie: 'spool',
  fix_velocity: 'cube',
  no_slip: 'cube',
  slip: 'diamond',
};

interface Site {
  point: Vector3;
  /** Zero where there is no face. */
  normal: Vector3;
  direction: Vector3;
  /** The normal, or else the way from the middle of the model. */
  outward: Vector3;
  size: number;
}

const isZero = (vector: Vector3) => vector.every((component) => component === 0);

export function colorOf({ kind, role }: CaseCondition): string {
  return kind === 'convection' || kind === 'radiation' ? EXCHANGE_COLOR : COLORS[role];
}

function sitesOf({ glyphs }: CaseCondition, bounds: Bounds): Site[] {
  if (!glyphs) return [];
  const size = SIZE * (diagonalOf(bounds) || 1);
  const sites: Site[] = [];
  (glyphs.points as Vector3[]).forEach((point, index) => {
    if (sites.some((site) => Math.hypot(...subtract(site.point, point)) < SPACING * size)) return;
    const [normal, direction] = [glyphs.normals[index], glyphs.directions[index]] as Vector3[];
    const candidates = [normal, subtract(point, centerOf(bounds))];
    const outward = normalize(candidates.find((vector) => !isZero(vector)) ?? AXES.y);
    sites.push({ point, normal, direction, outward, size });
  });
  return sites;
}

/** It stays outside the body: its tip is on a face that it pushes, its tail on one that it pulls. */
function pointing(shape: ShapeName, axis: Vector3, { point, normal, outward, size }: Site): Glyph {
  const isGrazing = Math.abs(dot(axis, normal)) < GRAZING;
  return {
    shape,
    axis,
    size,
    point: isGrazing ? add(point, scale(normal, LIFT * size)) : point,
    lead: dot(axis, outward) > GRAZING ? 0 : 1,
  };
}

function cones(fixed: string[], site: Site): Glyph[] {
  return fixed.map((component) => {
    const axis = AXES[component.slice(-1)];
    const inward = dot(axis, site.outward) > GRAZING ? scale(axis, -1) : axis;
    return pointing(component.startsWith('r') ? 'collar' : 'cone', inward, site);
  });
}

function mark(shape: ShapeName, { point, outward, size }: Site): Glyph {
  const standsOut = shape === 'fins' || shape === 'spike';
  return { shape, point, size, axis: outward, lead: standsOut ? 0 : 0.5 };
}

function glyphsAt({ kind, role, fixed }: CaseCondition, site: Site): Glyph[] {
  if (kind in MARKS) return [mark(MARKS[kind], site)];
  const { direction } = site;
  const shape = kind === 'moment' ? 'doubleArrow' : 'arrow';
  const arrows = isZero(direction) ? [] : [pointing(shape, direction, site)];
  if (role === 'support' && fixed.length > 0) return [...cones(fixed, site), ...arrows];
  return arrows.length > 0 ? arrows : [mark('ball', site)];
}

/** One arrow, whose tip is where gravity enters the model's box on its way to the middle. */
function gravity({ direction, size }: Site, bounds: Bounds): Glyph[] {
  if (isZero(direction)) return [];
  const half = scale(subtract(bounds.max, bounds.min), 0.5);
  const reaches = direction.map((along, axis) => (along ? half[axis] / Math.abs(along) : Infinity));
  const point = subtract(centerOf(bounds), scale(direction, Math.min(...reaches)));
  return [{ shape: 'arrow', point, axis: direction, lead: 1, size: GRAVITY_SIZE * size }];
}

export function glyphsOf(condition: CaseCondition, bounds: Bounds): Glyph[] {
  const sites = sitesOf(condition, bounds);
  if (condition.role === 'initial' || sites.length === 0) return [];
  if (condition.kind === 'self_weight') return gravity(sites[0], bounds);
  return sites.flatMap((site) => glyphsAt(condition, site));
}
