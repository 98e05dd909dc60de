import type { MeshServices } from '../services';

export function remeshingCommands(_services: MeshServices) {
  return [] as const;
}
