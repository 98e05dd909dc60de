import type { IntegralQuery } from './arguments';
import { partsOnBoundary } from './boundary-parts';
import { union, type Findings, type Model } from './model';
import type { Balance, Sums } from './schema';
import { percent, ratio } from './wrench';

const NOTABLE_IMBALANCE = 0.01;

export function sumAt(values: Float64Array, indices: Uint32Array): number {
  return indices.reduce((sum, index) => sum + values[index], 0);
}

/** Of flows that count as positive inward. */
export function flowBalance(inward: Float64Array[], source = 0): Balance & { imbalance: number } {
  let inflow = 0;
  let outflow = 0;
  for (const flows of inward) {
    for (const flow of flows) {
      if (flow > 0) inflow += flow;
      else outflow -= flow;
    }
  }
  const imbalance = inflow + source - outflow;
  const scale = Math.max(inflow, outflow, Math.abs(source));
  return { inflow, outflow, imbalance, relative_imbalance: ratio(Math.abs(imbalance), scale) };
}

export function sumFlowRates(model: Model, query: IntegralQuery): Findings {
  const velocity = model.needNodal('VELOCITY', 3, 'A flow rate needs the result of a flow.');
  const parts = partsOnBoundary(model, query.parts);
  const { cells, boundary, parents } = model.faces;
  const rates = new Float64Array(boundary.length);
  let sweep = 0;
  model.integrate({ cells, indices: boundary }, (point, around) => {
    for (let axis = 0; axis < 3; axis++) {
      const speed = around * point.interpolate(velocity, 3, axis);
      rates[point.index] += speed * point.normal[axis];
      sweep += Math.abs(speed) * point.size;
    }
  });
  const densities = Float64Array.from(
    parents,
    (cell) => model.groupOf(cell)?.material.DENSITY ?? NaN,
  );
  const massRates = densities.some(Number.isNaN)
    ? undefined
    : rates.map((rate, face) => rate * densities[face]);
  const sum = (faces: Uint32Array): Sums => ({
    flow_rate: sumAt(rates, faces),
    ...(massRates && { mass_flow_rate: sumAt(massRates, faces) }),
  });

  const balance = flowBalance([rates.map((rate) => -rate)]);
  // Along the walls of a closed vessel, all that crosses is rounding.
  if (Math.abs(balance.imbalance) < 1e-14 * sweep) balance.relative_imbalance = 0;
  const isNotable = balance.relative_imbalance > NOTABLE_IMBALANCE;
  return {
    convention: `Velocity times the outward normal, so an inlet is negative.${model.depthNote}`,
    parts: parts.map(({ name, faces }) => ({ part: name, ...sum(faces) })),
    total: sum(query.parts ? union(parts.map(({ faces }) => faces)) : boundary),
    balance,
    warnings: isNotable
      ? [`Inflow and outflow differ by ${percent(balance.relative_imbalance)}.`]
      : [],
  };
}
