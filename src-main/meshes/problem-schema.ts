import { z } from 'zod';

export const meshProblemSchema = z.object({
  severity: z.enum(['error', 'warning']),
  code: z.enum([
    'unreadable',
    'no_nodes',
    'geometry_name',
    'not_planar',
    'inverted_element',
    'degenerate_element',
    'folded_element',
    'condition_without_parent',
    'unused_node',
    'empty_part',
    'word_as_value',
    'kratos_refused',
  ]),
  message: z.string().describe('Names the file and line'),
  hint: z.string(),
  file: z.string(),
  line: z.number().nullable(),
  count: z.number().describe('How many nodes or entities have this problem'),
  ids: z.array(z.number()).describe('The first of them'),
});

export type MeshProblem = z.infer<typeof meshProblemSchema>;
