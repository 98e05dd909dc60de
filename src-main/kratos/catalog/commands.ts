import type { Kratos } from '../kratos';
import { componentCommands } from './component-commands';
import { processCatalogCommands } from './process-commands';
import { solverCommands } from './solver-commands';

export function catalogCommands(kratos: Kratos) {
  return [
    ...componentCommands(kratos),
    ...solverCommands(kratos),
    ...processCatalogCommands(kratos),
  ] as const;
}
