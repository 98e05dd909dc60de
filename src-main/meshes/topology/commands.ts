import type { MeshServices } from '../services';

export function topologyCommands(_services: MeshServices) {
  return [] as const;
}
