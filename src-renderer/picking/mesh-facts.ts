import type { CaseMesh } from '../stores/case';

/** The boundary of a plane model is its edges: it has no faces to pick. */
export function isPlane({ summary }: CaseMesh): boolean {
  return Object.keys(summary?.elements_by_type ?? {}).some((name) => /2D(\d|$)/.test(name));
}

export function hasCadFaces({ summary }: CaseMesh): boolean {
  return Boolean(summary?.cad);
}
