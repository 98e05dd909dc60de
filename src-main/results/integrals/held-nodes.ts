import type { PartFacts } from '../model-facts';
import { union } from './model';

export function among(nodes: Uint32Array, allowed: Uint32Array): Uint32Array {
  const isAllowed = new Set(allowed);
  return nodes.filter((node) => isAllowed.has(node));
}

export function isAllAmong({ nodes }: PartFacts, allowed: Uint32Array): boolean {
  return among(nodes, allowed).length === nodes.length;
}

/** A nodal reaction cannot be split between the parts that meet at its node. */
export function sharedNodeWarnings(nodesByPart: Uint32Array[]): string[] {
  const listed = nodesByPart.reduce((count, nodes) => count + nodes.length, 0);
  return listed > union(nodesByPart).length
    ? ['Some of these parts share fixed nodes, which count in each part but once in the total.']
    : [];
}
