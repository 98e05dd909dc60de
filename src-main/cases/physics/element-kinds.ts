import type { EntityBlock } from '../../mesh/model';

export type ElementKind = 'solid' | 'shell' | 'beam' | 'truss' | 'membrane' | 'plain' | 'other';

const KINDS: [ElementKind, RegExp][] = [
  ['truss', /^(Linear|TotalLagrangian)?(Truss(Linear)?|Cable)Element\d/],
  ['beam', /^(Cr(Linear)?Beam|LinearTimoshenko(Curved)?Beam)Element\d/],
  ['shell', /^(Shell(Thin|Thick)|IsotropicShell|(MITC|CSDSG3|Legacy)ThickShell)/],
  ['membrane', /^MembraneElement\d/],
  [
    'solid',
    /^(Axisym)?(SmallDisplacement|(Total|Updated)Lagrangian)(Bbar|MixedVolumetricStrain)?Element\d/,
  ],
  ['plain', /^Element\dD\d+N$/],
];

/** `plain` is the core's placeholder, which has no physics. */
export function kindOf({ name }: Pick<EntityBlock, 'name'>): ElementKind {
  return KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? 'other';
}

export function hasRotations(block: EntityBlock): boolean {
  return ['beam', 'shell'].includes(kindOf(block));
}

/** It has no stiffness across itself, unless it is in tension. */
export function isSlack(block: EntityBlock): boolean {
  return ['truss', 'membrane'].includes(kindOf(block));
}

export function isAxisymmetric({ name }: EntityBlock): boolean {
  return name.startsWith('Axisym');
}
