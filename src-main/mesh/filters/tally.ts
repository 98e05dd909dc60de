import type { Field } from '../grid';
import { addNormal, tripleProduct } from '../query/measure';
import { interpolate } from './blend';
import type { Figure } from './figure';

/** The length, area or volume of each simplex of one dimension. A point counts as 1. */
export function sizesOf({ coordinates: xyz, simplices }: Figure, dimension: number): Float64Array {
  const { nodes, cells } = simplices[dimension];
  const sizes = new Float64Array(cells.length).fill(1);
  const span = new Float64Array(3);
  for (let index = 0; dimension > 0 && index < sizes.length; index++) {
    const start = index * (dimension + 1);
    const a = nodes[start];
    const b = nodes[start + 1];
    if (dimension === 3) {
      sizes[index] = Math.abs(tripleProduct(xyz, a, b, nodes[start + 2], nodes[start + 3])) / 6;
      continue;
    }
    for (let axis = 0; axis < 3; axis++) {
      span[axis] = dimension === 1 ? xyz[3 * b + axis] - xyz[3 * a + axis] : 0;
    }
    if (dimension === 2) addNormal(span, xyz, a, b, nodes[start + 2]);
    sizes[index] = Math.sqrt(span[0] ** 2 + span[1] ** 2 + span[2] ** 2) / dimension;
  }
  return sizes;
}

export function sumOf(sizes: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < sizes.length; i++) sum += sizes[i];
  return sum;
}

/** Sums a field over figures. Simplices on which it is not finite are left out, and counted. */
export class Tally {
  readonly integral: number[];
  readonly min: number[];
  readonly max: number[];
  size = 0;
  leftOut = 0;

  constructor(readonly field: Field) {
    const filled = (value: number) => Array.from({ length: field.components }, () => value);
    this.integral = filled(0);
    this.min = filled(Infinity);
    this.max = filled(-Infinity);
  }

  add(figure: Figure, dimension: number, sizes: Float64Array): void {
    const { components, association } = this.field;
    const { nodes, cells } = figure.simplices[dimension];
    const isNodal = association === 'point';
    const values = isNodal
      ? interpolate(figure.blend, this.field.values, components)
      : this.field.values;
    const [rows, corners] = isNodal ? [nodes, dimension + 1] : [cells, 1];
    const { integral, min, max } = this;
    for (let index = 0; index < sizes.length; index++) {
      const end = (index + 1) * corners;
      let isFinite = true;
      for (let i = index * corners; i < end; i++) {
        for (let k = 0; k < components; k++) {
          isFinite &&= Number.isFinite(values[rows[i] * components + k]);
        }
      }
      if (!isFinite) {
        this.leftOut++;
        continue;
      }
      this.size += sizes[index];
      for (let i = index * corners; i < end; i++) {
        for (let k = 0; k < components; k++) {
          const value = values[rows[i] * components + k];
          integral[k] += (value * sizes[index]) / corners;
          if (value < min[k]) min[k] = value;
          if (value > max[k]) max[k] = value;
        }
      }
    }
  }
}
