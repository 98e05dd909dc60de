import type { Variant } from '../client/types';
import type { Tone } from '../stores/job-facts';
import { describeCell, type Column } from './columns';
import { variantVerdict } from './study-facts';

export interface VariantPoint {
  variant: Variant;
  x: number;
  /** NaN where it has no value. */
  y: number;
  tone: Tone;
}

export interface VariantCurve {
  /** The values of the axes that are held. */
  label: string;
  points: VariantPoint[];
}

/** One curve for each combination of the `held` columns, in rising x. */
export function curvesOf(variants: Variant[], x: Column, y: Column, held: Column[]) {
  const curves = new Map<string, VariantCurve>();
  for (const variant of variants) {
    const label = held.map((column) => describeCell(column, variant)).join(', ');
    const curve = curves.get(label) ?? { label, points: [] };
    curves.set(label, curve);
    const { tone } = variantVerdict(variant);
    curve.points.push({ variant, x: Number(x.read(variant)), y: Number(y.read(variant)), tone });
  }
  for (const { points } of curves.values()) points.sort((a, b) => a.x - b.x);
  return [...curves.values()];
}
