// Classical Runge-Kutta along the unit direction, so that a step is a length whatever the speed.
import type { Vector3 } from '../../platform/arrays';
import { CELL_TYPES } from '../cell-types';
import { NumberColumn } from '../columns';
import type { Field } from '../grid';
import { boundsOf, distanceBetween } from '../query/bounds';
import { locatorOf, valueAt, type Location } from '../query/locate';
import { cellExtent } from '../query/measure';
import { BlendBuilder } from './blend';
import type { Geometry } from './cut';
import { SimplexCollector, type Figure } from './figure';

/** A share of the cell's size. */
const STEP = 0.5;
const MOST_HALVINGS = 6;
/** A step within which the direction turns further is halved. */
const STRAIGHT_COSINE = Math.cos((15 * Math.PI) / 180);
/** In each direction from the seed, in diagonals of the model. */
const LONGEST_LINE = 4;
const MOST_STEPS = 2000;
/** A line that passes its seed within this share of a step is closed. */
const CLOSING_GAP = 0.05;

interface Sample {
  point: Vector3;
  location: Location;
  direction: Vector3;
}

const dot = (a: Vector3, b: Vector3) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function moved([x, y, z]: Vector3, direction: Vector3, length: number): Vector3 {
  return [x + length * direction[0], y + length * direction[1], z + length * direction[2]];
}

function passesBy(target: Vector3, from: Vector3, to: Vector3): boolean {
  const step = moved(to, from, -1);
  const share = dot(moved(target, from, -1), step) / dot(step, step);
  const gap = distanceBetween(target, moved(from, step, share));
  return share > 0 && share <= 1 && gap < CLOSING_GAP * Math.hypot(...step);
}

class Tracer {
  private readonly longest: number;

  constructor(
    private readonly geometry: Geometry,
    private readonly vector: Field,
  ) {
    const { min, max } = boundsOf(geometry.nodes.coordinates);
    this.longest = LONGEST_LINE * distanceBetween(min, max);
  }

  /** Undefined outside the mesh, and where the vector is zero or not finite. */
  sample(point: Vector3, near?: Sample): Sample | undefined {
    const location = locatorOf(this.geometry).locate(point, near?.location.cell);
    if (!location) return undefined;
    const [x, y, z = 0] = valueAt(this.vector, location);
    const speed = Math.hypot(x, y, z);
    if (!(speed > 0 && speed < Infinity)) return undefined;
    return { point, location, direction: [x / speed, y / speed, z / speed] };
  }

  private step(from: Sample, length: number): Sample | undefined {
    let last = from;
    let end = moved(from.point, from.direction, length / 6);
    for (const [reach, weight] of [
      [1 / 2, 1 / 3],
      [1 / 2, 1 / 3],
      [1, 1 / 6],
    ]) {
      const next = this.sample(moved(from.point, last.direction, reach * length), last);
      if (!next || dot(next.direction, from.direction) < STRAIGHT_COSINE) return undefined;
      end = moved(end, next.direction, weight * length);
      last = next;
    }
    return this.sample(end, last);
  }

  private advance(from: Sample, sense: number): Sample | undefined {
    const { nodes, cells } = this.geometry;
    const { cell } = from.location;
    const type = CELL_TYPES[cells.types[cell]];
    const size = cellExtent(nodes.coordinates, type, cells.connectivity, cells.offsets[cell]);
    for (let halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
      const next = this.step(from, (sense * STEP * size) / 2 ** halvings);
      if (next) return next;
    }
    return undefined;
  }

  private follow(seed: Sample, sense: number): Sample[] {
    const samples: Sample[] = [];
    for (let at = seed, length = 0; length < this.longest && samples.length < MOST_STEPS;) {
      const next = this.advance(at, sense);
      if (!next) break;
      if (passesBy(seed.point, at.point, next.point)) return [...samples, seed];
      samples.push(next);
      length += distanceBetween(at.point, next.point);
      at = next;
    }
    return samples;
  }

  lineThrough(seed: Sample): Sample[] {
    const ahead = this.follow(seed, 1);
    const behind = ahead.at(-1) === seed ? [] : this.follow(seed, -1);
    return [...behind.toReversed(), seed, ...ahead];
  }
}

/** The lines that follow a vector through the seeds, both ways. `count` is how many there are. */
export function streamlines(geometry: Geometry, vector: Field, seeds: Vector3[]) {
  const tracer = new Tracer(geometry, vector);
  const points = new BlendBuilder();
  const coordinates = new NumberColumn();
  const simplices = new SimplexCollector();
  let count = 0;
  for (const seed of seeds) {
    const start = tracer.sample(seed);
    const line = start ? tracer.lineThrough(start) : [];
    if (line.length < 2) continue;
    count++;
    line.forEach(({ point, location }, place) => {
      for (const value of point) coordinates.push(value);
      const added = points.mix(location.nodes, 0, location.weights);
      if (place > 0) simplices.line(location.cell, added - 1, added);
    });
  }
  const figure: Figure = {
    blend: points.finish(),
    coordinates: coordinates.toArray(),
    simplices: simplices.finish(),
    edges: new Uint32Array(),
  };
  return { figure, count };
}
