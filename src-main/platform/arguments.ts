import { z } from 'zod';

const MAX_WAIT_SECONDS = 300;
const MAX_PAGE_SIZE = 10_000;

export const pathArgument = z.string().min(1).max(4096);

/** A longer wait is cut to the limit, not refused, since the caller only has to ask again. */
export function waitArgument(defaultSeconds: number) {
  return z
    .number()
    .min(0)
    .default(defaultSeconds)
    .transform((seconds) => Math.min(seconds, MAX_WAIT_SECONDS))
    .describe(`Seconds to wait for the end, at most ${MAX_WAIT_SECONDS}`);
}

export function pageArguments(defaultLimit: number) {
  return {
    limit: z.int().min(0).max(MAX_PAGE_SIZE).default(defaultLimit),
    offset: z.int().min(0).default(0),
  };
}

export const pageSchema = z.object({
  count: z.number().describe('Entries in all pages'),
  truncated: z.boolean(),
  next_offset: z.number().nullable(),
});

export function describePage(count: number, offset: number, limit: number) {
  const truncated = offset + limit < count;
  return { count, truncated, next_offset: truncated ? offset + limit : null };
}
