import { z } from 'zod';
import type { Catalog } from '../../kratos/catalog/catalog';
import type { InspectedCase } from '../inspect-case';
import type { PythonModules } from './python-modules';

export const resolvedSchema = z.object({
  kind: z.enum(['solver', 'process']),
  file: z.string(),
  pointer: z.string(),
  settings: z.record(z.string(), z.unknown()).describe("With Kratos' defaults"),
});

export type ResolvedSettings = z.infer<typeof resolvedSchema>;

/** What the checks against the installed Kratos share. */
export interface Scope {
  inspected: InspectedCase;
  catalog: Catalog;
  modules: PythonModules;
  installed: readonly string[];
  /** The checks add to it as they go. */
  resolved: ResolvedSettings[];
}
