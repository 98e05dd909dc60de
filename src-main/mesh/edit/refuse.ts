import { WorkbenchError } from '../../platform/errors';

export function refuseEdit(message: string, hint: string): never {
  throw new WorkbenchError('InvalidEdit', message, { hint });
}

/** The names of the arguments that have a value. */
export function givenNames(options: object): string[] {
  return Object.entries(options)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name]) => name);
}

/** An argument that would be ignored shows that the caller means something else. */
export function refuseUnused(user: string, options: object): void {
  const unused = givenNames(options);
  if (unused.length > 0) refuseEdit(`${user} takes no ${unused.join(' or ')}.`, 'Leave it out.');
}

export function requireOne(options: object): void {
  if (givenNames(options).length === 1) return;
  const names = Object.keys(options).join(' or ');
  refuseEdit(`Exactly one of ${names} is needed.`, `Give ${names}, and not both.`);
}
