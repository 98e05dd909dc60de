import { WorkbenchError } from '../../platform/errors';
import { refuseStrayArguments } from '../../results/integrals/arguments';
import type { StudyResponse } from '../specification';

function refuse(message: string, hint: string): never {
  throw new WorkbenchError('InvalidArguments', message, { hint });
}

/** Refuses what would fail for every variant, before any of them runs. */
export function checkResponses(responses: StudyResponse[]): void {
  const names = new Set<string>();
  for (const response of responses) {
    const { name } = response;
    if (names.has(name)) refuse(`Two responses are named "${name}".`, 'Rename one of them.');
    names.add(name);
    if (response.kind === 'mode' && response.reduction !== 'final')
      refuse(`Response "${name}" is a mode, which has no time.`, 'Leave out reduction.');
    if (response.kind !== 'integral') continue;
    refuseStrayArguments(response);
    if (response.quantity === 'integral' && response.variable === undefined)
      refuse(`Response "${name}" names nothing to integrate.`, 'Give it a variable.');
    if (response.column === undefined && ['reaction', 'lift_drag'].includes(response.quantity)) {
      const example = response.quantity === 'reaction' ? 'force_y or moment_z' : 'drag or lift';
      refuse(`Response "${name}" has several totals.`, `Give it a column, such as ${example}.`);
    }
  }
}
