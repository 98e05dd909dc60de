import { z } from 'zod';
import type { MeshProblem } from './problem-schema';
import type { MeshSummary } from './summary-schema';

const COUNTS = ['num_nodes', 'num_elements', 'num_conditions'] as const;

export const kratosReadSchema = z.object({
  read_ok: z.boolean(),
  error: z.string().optional(),
  num_nodes: z.number().optional(),
  num_elements: z.number().optional(),
  num_conditions: z.number().optional(),
});

export type KratosRead = z.infer<typeof kratosReadSchema>;

/** The entity names tell which applications Kratos has to import. */
export type ReadWithKratos = (
  file: string,
  entityNames: string[],
) => Promise<{ ok: boolean } & Omit<KratosRead, 'read_ok'>>;

/** Lets Kratos read a file that we could read, and compares what the two found. */
export async function checkWithKratos(read: ReadWithKratos, file: string, summary: MeshSummary) {
  const { elements_by_type, conditions_by_type, geometries_by_type } = summary;
  const names = Object.keys({ ...elements_by_type, ...conditions_by_type, ...geometries_by_type });
  const { ok, ...found } = await read(file, names);
  const problems: MeshProblem[] = [];
  const report = (text: string, hint: string) => {
    const message = `${file}: ${text}`;
    problems.push({
      severity: 'error',
      code: 'kratos_refused',
      message,
      hint,
      file,
      line: null,
      count: 1,
      ids: [],
    });
  };
  if (!ok && summary.has_bom) {
    report(
      'Kratos cannot read a file that starts with a byte order mark (BOM).',
      'Save it as UTF-8 without BOM.',
    );
  } else if (!ok) {
    report(
      `Kratos did not read it: ${found.error}`,
      'Check the names of its types and variables, and that their applications are installed.',
    );
  }
  for (const key of COUNTS) {
    if (!ok || found[key] === undefined || found[key] === summary[key]) continue;
    report(
      `Kratos finds ${key} = ${found[key]}, but the file holds ${summary[key]}.`,
      'Check that each row has as many nodes as its type has in Kratos.',
    );
  }
  const kratosRead: KratosRead = { read_ok: ok, ...found };
  return { kratosRead, problems };
}
