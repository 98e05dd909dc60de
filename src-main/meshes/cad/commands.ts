import type { MeshServices } from '../services';

export function cadCommands(_services: MeshServices) {
  return [] as const;
}
