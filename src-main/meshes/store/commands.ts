import type { MeshServices } from '../services';

export function storeCommands(_services: MeshServices) {
  return [] as const;
}
