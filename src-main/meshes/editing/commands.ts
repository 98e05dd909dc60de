import type { MeshServices } from '../services';
import { dataCommands } from './data-commands';
import { entityCommands } from './entity-commands';
import { nodeCommands } from './node-commands';
import { partCommands } from './part-commands';
import { readCommands } from './read-commands';
import { wholeMeshCommands } from './whole-mesh-commands';

export function editingCommands(services: MeshServices) {
  return [
    ...readCommands(services),
    ...nodeCommands(services),
    ...entityCommands(services),
    ...partCommands(services),
    ...wholeMeshCommands(services),
    ...dataCommands(services),
  ] as const;
}
