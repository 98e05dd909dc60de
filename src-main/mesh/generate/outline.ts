import { WorkbenchError } from '../../platform/errors';

/** x and y. */
export type Point = number[];

/** It has the domain to its left. `parts[i]` names the side that leaves `points[i]`. */
export interface Loop {
  name: string;
  points: Point[];
  parts: string[];
}

const MAX_VERTICES = 5000;
/** Of the outline's extent: sides that come closer than this touch. */
const TOUCHING = 1e-9;

const refuse = (message: string, hint: string) =>
  new WorkbenchError('InvalidPolygon', message, { hint });
const show = ([x, y]: Point) => `(${Number(x.toPrecision(9))}, ${Number(y.toPrecision(9))})`;
const turn = (a: Point, b: Point, c: Point) =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

export function distanceToSegment(x: number, y: number, a: Point, b: Point): number {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const along = ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.sqrt((x - a[0] - share * dx) ** 2 + (y - a[1] - share * dy) ** 2);
}

/** Positive if the points run counter-clockwise. */
export function enclosedArea(points: Point[]): number {
  return points.reduce((sum, b, i) => sum + turn(points[0], points.at(i - 1) ?? b, b), 0) / 2;
}

export function extentOf(points: Point[]): number {
  const along = (axis: number) => points.map((point) => point[axis]);
  return Math.max(...[0, 1].map((axis) => Math.max(...along(axis)) - Math.min(...along(axis))));
}

function encloses(points: Point[], point: Point): boolean {
  const crossed = points.filter((b, i) => {
    const a = points.at(i - 1) ?? b;
    return a[1] > point[1] !== b[1] > point[1] && turn(a, b, point) > 0 === b[1] > a[1];
  });
  return crossed.length % 2 === 1;
}

/** Where two sides cross or touch, apart from a vertex that they share. */
function meeting(a: Point, b: Point, c: Point, d: Point, gap: number): Point | undefined {
  const touches = (point: Point, from: Point, to: Point) =>
    point !== from && point !== to && distanceToSegment(point[0], point[1], from, to) <= gap;
  if (touches(a, c, d)) return a;
  if (touches(b, c, d)) return b;
  if (touches(c, a, b)) return c;
  if (touches(d, a, b)) return d;
  const isAcross = (one: number, other: number) => one * other < 0;
  const [fromA, fromB] = [turn(c, d, a), turn(c, d, b)];
  if (!isAcross(fromA, fromB) || !isAcross(turn(a, b, c), turn(a, b, d))) return undefined;
  return a.map((start, axis) => start + ((b[axis] - start) * fromA) / (fromA - fromB));
}

function refuseCrossings(loops: Loop[]): void {
  const gap = TOUCHING * extentOf(loops[0].points);
  const sides = loops.flatMap(({ name, points }) =>
    points.map((from, i) => {
      const to = points[(i + 1) % points.length];
      const [left, right] = [Math.min(from[0], to[0]), Math.max(from[0], to[0]) + gap];
      const [low, high] = [Math.min(from[1], to[1]), Math.max(from[1], to[1]) + gap];
      return { name: `side ${i} of ${name}`, from, to, left, right, low, high };
    }),
  );
  sides.forEach((one, i) => {
    for (let k = i + 1; k < sides.length; k++) {
      const other = sides[k];
      if (one.left > other.right || other.left > one.right) continue;
      if (one.low > other.high || other.low > one.high) continue;
      const place = meeting(one.from, one.to, other.from, other.to, gap);
      if (!place) continue;
      throw refuse(
        `At ${show(place)}, ${one.name} meets ${other.name}.`,
        'List each vertex once, in order around its loop, and keep holes clear of each other and of the outline. Side i leaves vertex i, counted from 0.',
      );
    }
  });
}

function refuseStrayHoles([outline, ...holes]: Loop[]): void {
  for (const hole of holes) {
    const [point] = hole.points;
    const around = holes.find((other) => other !== hole && encloses(other.points, point));
    if (!around && encloses(outline.points, point)) continue;
    const place = around ? `inside ${around.name}` : 'outside the outline';
    throw refuse(`At ${show(point)}, ${hole.name} lies ${place}.`, 'Move or remove that hole.');
  }
}

function readLoop(given: Point[], index: number): Loop {
  const name = index === 0 ? 'the outline' : `hole ${index - 1}`;
  const isClosed = given[0].every((value, axis) => value === given[given.length - 1][axis]);
  const points = given.slice(0, isClosed ? -1 : undefined).map((point) => [...point]);
  if (points.length < 3) throw refuse(`There are under 3 vertices in ${name}.`, 'Add more.');
  const parts = points.map((_, side) => (index === 0 ? `side_${side}` : `hole_${index - 1}`));
  return { name, points, parts };
}

/** The outline and then the holes, checked, whichever way they were wound. */
export function polygonLoops(vertices: Point[], holes: Point[][]): Loop[] {
  const count = vertices.length + holes.flat().length;
  if (count > MAX_VERTICES) {
    const message = `The polygon has ${count} vertices; the limit is ${MAX_VERTICES}.`;
    throw new WorkbenchError('TooLarge', message, { status: 413, hint: 'Import it as CAD.' });
  }
  const loops = [vertices, ...holes].map(readLoop);
  refuseCrossings(loops);
  refuseStrayHoles(loops);
  return loops.map(({ name, points, parts }, index) => {
    if (enclosedArea(points) > 0 === (index === 0)) return { name, points, parts };
    const [first, ...rest] = points;
    return { name, points: [first, ...rest.reverse()], parts: parts.toReversed() };
  });
}
