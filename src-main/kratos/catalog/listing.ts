// Filtering and paging, as every list of the catalog does it.
import { z } from 'zod';
import { describePage, pageArguments } from '../../platform/arguments';
import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import type { Kratos } from '../kratos';
import { missingApplicationsError, PUBLISHED_APPLICATIONS } from '../wheels';
import type { SourceTree } from './source-tree';

export const nameFilter = z.string().max(200).nullish().describe('Part of the name, in any case');

export const listArguments = {
  application: z
    .string()
    .max(200)
    .nullish()
    .describe('Such as StructuralMechanicsApplication, or Core'),
  name_filter: nameFilter,
  ...pageArguments(200),
};

export function nameMatches(name: string, filter?: string | null): boolean {
  return name.toLowerCase().includes(filter?.toLowerCase() ?? '');
}

export function pageOf<Item>(items: Item[], { offset, limit }: { offset: number; limit: number }) {
  return [items.slice(offset, offset + limit), describePage(items.length, offset, limit)] as const;
}

/** A test for the given application. One that is not there is refused, since no rows would mislead. */
export function applicationTest(
  given: string | null | undefined,
  kratos: Kratos,
  source?: SourceTree,
) {
  if (!given) return () => true;
  const isMeant = (name: string) =>
    [given, `${given}Application`].some((form) => form.toLowerCase() === name.toLowerCase());
  const known = [
    ...new Set(['Core', ...kratos.status.applications, ...(source?.applications ?? [])]),
  ];
  if (known.some(isMeant)) return isMeant;
  const published = PUBLISHED_APPLICATIONS.find(isMeant);
  if (published) throw notInstalled(published, published);
  throw new WorkbenchError('UnknownApplication', `Kratos has no application "${given}".`, {
    hint: alternativesHint(given, known, 'applications'),
  });
}

export function notInstalled(what: string, application: string): WorkbenchError {
  const { type, status, hint, details } = missingApplicationsError([application]);
  const message =
    what === application
      ? `${what} is not installed.`
      : `${what} is in ${application}, which is not installed.`;
  return new WorkbenchError(type, message, { status, hint, details });
}
