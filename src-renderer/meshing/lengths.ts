import type { Bounds, LengthUnit, UnitSystem } from '../client/types';
import { formatNumber, withUnit } from '../shell/format';

export const LENGTH_UNITS: Record<LengthUnit, { name: string; symbol: string; metres: number }> = {
  m: { name: 'Metres', symbol: 'm', metres: 1 },
  cm: { name: 'Centimetres', symbol: 'cm', metres: 0.01 },
  mm: { name: 'Millimetres', symbol: 'mm', metres: 1e-3 },
  um: { name: 'Micrometres', symbol: 'µm', metres: 1e-6 },
  in: { name: 'Inches', symbol: 'in', metres: 0.0254 },
  ft: { name: 'Feet', symbol: 'ft', metres: 0.3048 },
};

export const SYSTEM_LENGTHS: Record<UnitSystem, LengthUnit> = { SI: 'm', 'mm-N-t-s': 'mm' };

export function extentsOf({ min, max }: Bounds): number[] {
  return max.map((end, axis) => end - min[axis]);
}

/** Such as "120 × 40 × 60 mm". A flat mesh has no third length. */
export function formatSize(bounds: Bounds, unit = '', scale = 1): string {
  const extents = extentsOf(bounds);
  const shown = extents[2] === 0 ? extents.slice(0, 2) : extents;
  return withUnit(shown.map((extent) => formatNumber(extent * scale)).join(' × '), unit);
}

/** The size in the metric unit in which it is easiest to picture. */
export function formatRealSize(bounds: Bounds, unit: LengthUnit): string {
  const { metres } = LENGTH_UNITS[unit];
  const longest = Math.max(...extentsOf(bounds)) * metres;
  const shown = LENGTH_UNITS[longest >= 1 ? 'm' : longest >= 1e-3 ? 'mm' : 'um'];
  return formatSize(bounds, shown.symbol, metres / shown.metres);
}

/** Of those that are not zero. */
export function shortestSide(bounds: Bounds): number {
  return Math.min(...extentsOf(bounds).filter((extent) => extent > 0));
}

/** For a suggestion in a form. */
export function roundLength(length: number): number {
  return Number.isFinite(length) ? Number(length.toPrecision(2)) : NaN;
}
