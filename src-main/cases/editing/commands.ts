import type { Cases } from '../cases';
import { outputCommand } from './output-command';
import { processCommands } from './process-commands';
import { settingCommands } from './setting-commands';
import { solverCommands } from './solver-commands';

export function projectCommands(cases: Cases) {
  return [
    ...settingCommands(cases),
    ...processCommands(cases),
    ...solverCommands(cases),
    outputCommand(cases),
  ] as const;
}
