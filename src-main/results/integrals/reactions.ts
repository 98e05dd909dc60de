import { boundsOf, distanceBetween } from '../../mesh/query/bounds';
import type { Vector3 } from '../../platform/arrays';
import type { ModelFacts } from '../model-facts';
import type { IntegralQuery } from './arguments';
import { among, isAllAmong, sharedNodeWarnings } from './held-nodes';
import { union, type Findings, type Model } from './model';
import type { Balance, Sums } from './schema';
import { lengthOf, plus } from './vectors';
import { percent, ratio, wrenchOf, type NodalLoads } from './wrench';

const FOLLOWS_DEFORMATION = /Lagrangian|CrBeam|Truss|Cable|Membrane|Corotational|SolidShell/;
const NOTABLE_IMBALANCE = 1e-4;

type Wrench = ReturnType<typeof wrenchOf>;

function balancesDeformed({ boundary, groups }: ModelFacts): boolean {
  const follows = (name: string) => FOLLOWS_DEFORMATION.test(name) && !name.includes('Linear');
  return !boundary.is_linear && groups.some(({ element_name }) => follows(element_name));
}

/** Of a ring's forces only the axial ones add up; the radial ones cancel around it. */
function ofRing(wrench: Wrench): Wrench {
  return { ...wrench, force: [0, wrench.force[1], 0], moment: [0, 0, 0] };
}

function balanceOf(reaction: Wrench, applied: Wrench, size: number): Balance {
  const force_imbalance = plus(reaction.force, applied.force);
  const moment_imbalance = plus(reaction.moment, applied.moment);
  // Under a pure force or a pure couple, the other's terms are only rounding.
  const { forceScale, momentScale } =
    applied.forceScale + applied.momentScale > 0 ? applied : reaction;
  return {
    reaction_force: reaction.force,
    reaction_moment: reaction.moment,
    applied_force: applied.force,
    applied_moment: applied.moment,
    force_imbalance,
    moment_imbalance,
    relative_imbalance: ratio(lengthOf(force_imbalance), forceScale || momentScale / size),
    relative_moment_imbalance: ratio(
      lengthOf(moment_imbalance),
      Math.max(momentScale, forceScale * size),
    ),
  };
}

function balanceWarnings({ facts }: Model, balance: Balance | undefined): string[] {
  if (!balance)
    return ['The result has no APPLIED_FORCE, so the reactions are not checked against the loads.'];
  if (!facts?.boundary.is_steady) {
    return ['Inertia and damping are left out, so in a dynamic run they make up the imbalance.'];
  }
  const worst = Math.max(balance.relative_imbalance, balance.relative_moment_imbalance ?? 0);
  if (worst < NOTABLE_IMBALANCE) return [];
  return [
    `The supports miss the load by ${percent(worst)}. Springs, contact or constraints may carry the rest, or the step is not fully converged.`,
  ];
}

export function sumReactions(model: Model, query: IntegralQuery): Findings {
  const { facts, whole } = model;
  const about: Vector3 = query.about ?? [0, 0, 0];
  const isDeformed = facts !== undefined && balancesDeformed(facts);
  const xyz = isDeformed ? model.movedBy('DISPLACEMENT') : model.xyz;
  const reactions = {
    xyz,
    forces: model.needReactions('REACTION', 3),
    moments: model.nodal('REACTION_MOMENT'),
  };
  const forces = model.nodal('APPLIED_FORCE');
  const loads = forces && { xyz, forces, moments: model.nodal('APPLIED_MOMENT') };
  // At a free node Kratos stores the residual as the reaction. With it, any sum would balance.
  const supports = facts?.boundary.supported_nodes ?? whole.nodes;

  const resultant = (of: NodalLoads, nodes: Uint32Array) =>
    facts?.is_axisymmetric ? ofRing(wrenchOf(of, nodes, about)) : wrenchOf(of, nodes, about);
  const sum = (nodes: Uint32Array): Sums => {
    const { force, moment } = resultant(reactions, among(nodes, supports));
    const applied = loads && resultant(loads, nodes);
    return {
      force,
      moment,
      ...(applied && { applied_force: applied.force, applied_moment: applied.moment }),
    };
  };

  const named = model.partsNamed(query.parts);
  const parts = named ?? model.boundaryParts.filter((part) => isAllAmong(part, supports));
  const { min, max } = boundsOf(xyz);
  const balance =
    loads &&
    balanceOf(
      resultant(reactions, supports),
      resultant(loads, whole.nodes),
      distanceBetween(min, max),
    );
  return {
    convention:
      'The force and moment of a reaction are what the supports exert on the model. ' +
      `Moments use the ${isDeformed ? 'deformed positions' : 'positions in the file'}.` +
      (facts?.is_axisymmetric ? model.depthNote : ''),
    parts: parts.map(({ name, nodes }) => ({ part: name, ...sum(nodes) })),
    total: sum(named ? union(named.map(({ nodes }) => nodes)) : whole.nodes),
    balance,
    about,
    warnings: [
      ...sharedNodeWarnings(parts.map(({ nodes }) => among(nodes, supports))),
      ...balanceWarnings(model, balance),
    ],
  };
}
