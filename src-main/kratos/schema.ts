import { z } from 'zod';
import { errorSchema } from '../platform/errors';

export const kratosStatusSchema = z.object({
  state: z.enum(['checking', 'installing', 'ready', 'missing']),
  version: z.string().nullable(),
  applications: z.array(z.string()),
  progress: z
    .object({ message: z.string(), step: z.number(), steps: z.number() })
    .nullable()
    .describe('While installing'),
  error: errorSchema.nullable().describe('Why Kratos is missing, or the last install failed'),
});

export type KratosStatus = z.infer<typeof kratosStatusSchema>;

declare module '../platform/events' {
  interface EventPayloads {
    'kratos.changed': KratosStatus;
  }
}
