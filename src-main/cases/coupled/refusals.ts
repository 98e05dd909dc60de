import { invalid } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';

export function refuse(message: string, hint: string): never {
  throw invalid(message, hint);
}

export function refuseUnknown(where: string, name: string, known: string[], noun: string): void {
  if (known.includes(name)) return;
  refuse(`${where}: there is no ${noun} "${name}".`, alternativesHint(name, known, 'names'));
}

/** Names become file names, and some disks do not tell cases apart. */
export function refuseRepeats(names: string[], noun: string): void {
  const plain = names.map((name) => name.toLowerCase());
  const repeated = names.find((name, index) => plain.indexOf(name.toLowerCase()) < index);
  if (repeated !== undefined)
    refuse(`The ${noun} "${repeated}" comes twice.`, 'Give each name once.');
}
