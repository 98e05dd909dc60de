// The procedure of Celik et al., Journal of Fluids Engineering 130 (2008), 078001.
import type { MeshConvergence } from '../schema';

export interface Sample {
  size: number;
  value: number;
}

const SAFETY_FACTOR = 1.25;
/** Roache's, for an order that is assumed and not observed. */
const CAUTIOUS_FACTOR = 3;
/** A solver leaves about this share of a value as rounding. */
const ROUNDING = 1e-9;
/** A logarithmic singularity gives about 0, and displacements beside a crack give 1. */
const LOWEST_ORDER = 0.5;
const HIGHEST_ORDER = 30;
const LEAST_RATIO = 1.3;
/** Even the stress of linear elements has order 1, where it is smooth. */
const LOWEST_SMOOTH_ORDER = 0.8;

const shown = (value: number, digits = 6) => String(Number(value.toPrecision(digits)));

export function noEstimate(verdict: MeshConvergence['verdict'], message: string): MeshConvergence {
  return { verdict, observed_order: null, extrapolated: null, gci: null, message };
}

/** The p for which value = limit + C·size^p meets all three, whose changes have one sign. */
function observedOrder([coarse, middle, fine]: Sample[]): number {
  const [outer, inner] = [coarse.size / middle.size, middle.size / fine.size].map(Math.log);
  const observed = (middle.value - coarse.value) / (fine.value - middle.value);
  // This rises with p. Bisection needs no first guess, unlike the paper's iteration.
  const expected = (p: number) =>
    p === 0 ? outer / inner : Math.expm1(p * outer) / -Math.expm1(-p * inner);
  let [low, high] = [-HIGHEST_ORDER, HIGHEST_ORDER];
  while (high - low > 1e-13) {
    const p = (low + high) / 2;
    if (expected(p) < observed) low = p;
    else high = p;
  }
  return (low + high) / 2;
}

/** The finest may agree by chance, so this goes by the change between the two coarser levels. */
function cautiousBand([coarse, middle, fine]: Sample[], order: number): number {
  const constant = (coarse.value - middle.value) / (coarse.size ** order - middle.size ** order);
  return CAUTIOUS_FACTOR * Math.abs(constant) * fine.size ** order;
}

function doubtsAbout([coarse, middle, fine]: Sample[], order: number, isTooFast: boolean) {
  const doubts = [];
  if (order < LOWEST_SMOOTH_ORDER) {
    doubts.push(
      'So low an order is also how a singular peak begins, which has no limit. Add a finer level.',
    );
  }
  if (isTooFast) {
    doubts.push(
      'That order is more than these elements can give. The band is widened, but may still be too narrow. Add a finer level.',
    );
  }
  if (Math.min(coarse.size / middle.size, middle.size / fine.size) < LEAST_RATIO) {
    doubts.push(
      `The element sizes differ by less than ${LEAST_RATIO} times, too little to rely on.`,
    );
  }
  return doubts;
}

/** Of three levels, from coarse to fine. */
export function extrapolate(samples: Sample[], elementOrder = 1): MeshConvergence {
  const [coarse, middle, fine] = samples;
  const values = samples.map(({ value }) => value);
  const course = values.map((value) => shown(value)).join(', ');
  const [earlier, later] = [middle.value - coarse.value, fine.value - middle.value];
  const rounding = ROUNDING * Math.max(...values.map(Math.abs));
  if (Math.abs(later) <= rounding) {
    const message = `The two finest meshes give the same value, ${shown(fine.value)}.`;
    return { ...noEstimate('exact', message), extrapolated: fine.value, gci: 0 };
  }
  if (Math.sign(earlier) !== Math.sign(later)) {
    return noEstimate(
      'oscillating',
      `The value goes up and down (${course}), so it has no order. It is uncertain by at least ${shown(Math.max(...values) - Math.min(...values), 2)}. Add a finer level.`,
    );
  }
  const order = observedOrder(samples);
  if (order < LOWEST_ORDER) {
    const message = `The value does not converge (${course}): its changes hardly shrink, or grow. At a sharp inner corner, a point load or the end of a support the exact value is infinite, and no mesh gives it. Round the corner, spread the load, or read the value further away. Elsewhere, the meshes are still too coarse.`;
    return { ...noEstimate('diverging', message), observed_order: order };
  }
  const remaining = later / ((middle.size / fine.size) ** order - 1);
  const extrapolated = fine.value + remaining;
  // No value converges faster than an eigenvalue does.
  const fastestOrder = 2 * elementOrder;
  const isTooFast = order > fastestOrder + 0.5;
  const band = isTooFast
    ? cautiousBand(samples, fastestOrder)
    : SAFETY_FACTOR * Math.abs(remaining);
  const gci = fine.value === 0 ? null : band / Math.abs(fine.value);
  const within = gci === null ? shown(band, 2) : `${shown(100 * gci, 2)}%`;
  const finding = `It converges with order ${shown(order, 3)} towards ${shown(extrapolated)}. The finest value is within about ${within} of the converged one.`;
  const doubts = doubtsAbout(samples, order, isTooFast);
  const message = [finding, ...doubts].join(' ');
  return { verdict: 'converging', observed_order: order, extrapolated, gci, doubts, message };
}
