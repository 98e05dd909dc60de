import { z } from 'zod';

export const unitSystemSchema = z.enum(['SI', 'mm-N-t-s']);

export type UnitSystem = z.infer<typeof unitSystemSchema>;
