import type { CaseDescription, Physics } from '../client/types';

export const PHYSICS_LABELS: Record<Physics, string> = {
  structural: 'Structural',
  thermal: 'Thermal',
  fluid: 'Fluid',
  generic: 'None (generic types)',
};

export const TEMPLATES = {
  structural: 'structural_static',
  thermal: 'thermal_stationary',
  fluid: 'fluid_transient',
};

export type SolvedPhysics = keyof typeof TEMPLATES;

export function solvedPhysics(name: string | null | undefined): SolvedPhysics | null {
  return name && name in TEMPLATES ? (name as SolvedPhysics) : null;
}

export function physicsOfCase(description: CaseDescription): Physics {
  return solvedPhysics(description.analysis_type) ?? 'generic';
}
