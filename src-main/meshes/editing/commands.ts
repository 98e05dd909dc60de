import type { MeshServices } from '../services';

export function editingCommands(_services: MeshServices) {
  return [] as const;
}
