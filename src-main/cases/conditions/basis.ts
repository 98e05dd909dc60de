import { unit } from './integration';
import type { PartFacts } from './part-facts';
import type { ConditionKind } from './schema';

export function isPlanar({ areaVector, measure }: PartFacts): boolean {
  return Math.hypot(...areaVector) > (1 - 1e-12) * measure;
}

/** What the values of a kind rest on. If it changes, they are stale. */
export function basisOf(kind: ConditionKind, facts: PartFacts): number[] {
  const { measure, loaded, dimension } = facts;
  const inward = unit(facts.areaVector).map((component) => 2 + component);
  const bases: Partial<Record<ConditionKind, number[]>> = {
    total_force: [dimension, measure, loaded.measure],
    pressure: [
      loaded.measure / (measure || 1),
      loaded.inward,
      ...facts.thicknesses,
      ...(isPlanar(facts) ? inward : []),
    ],
    moment: [measure, facts.moments],
    total_heat_flow: [measure],
    inlet_speed: inward,
    inlet_flow_rate: [measure, ...inward],
    tie: [facts.nodeCount, facts.constraints],
  };
  return bases[kind] ?? [];
}
