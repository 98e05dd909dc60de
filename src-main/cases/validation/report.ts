import path from 'node:path';
import { z } from 'zod';
import { problemSchema, type Problem } from '../schema';

export const reportSchema = z.object({
  valid: z.boolean().describe('There is no error'),
  issues: z.array(z.string()).describe('The errors, which stop a run'),
  warnings: z.array(z.string()),
  problems: z.array(problemSchema).describe('Both again, with their fixes'),
});

function sentenceOf(problem: Problem, caseDir: string): string {
  const { file, line, pointer, mesh_ids, message, hint } = problem;
  const isPlaced = file !== undefined && message.startsWith(`${file}, line`);
  const place = [file && path.relative(caseDir, file), line && `line ${line}`, pointer];
  const where = isPlaced ? '' : place.filter(Boolean).join(', ');
  const ids = mesh_ids?.ids.length ? ` (${mesh_ids.kind} ${mesh_ids.ids.join(', ')})` : '';
  return `${where && `${where}: `}${message}${ids} ${hint}`;
}

export function reportOf(problems: Problem[], caseDir: string): z.infer<typeof reportSchema> {
  const sentences = (wanted: Problem['severity']) =>
    problems.filter(({ severity }) => severity === wanted).map((one) => sentenceOf(one, caseDir));
  const issues = sentences('error');
  return { valid: issues.length === 0, issues, warnings: sentences('warning'), problems };
}
