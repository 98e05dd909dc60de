import type { MeshServices } from '../services';

export function selectionCommands(_services: MeshServices) {
  return [] as const;
}
