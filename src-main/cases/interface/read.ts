import { z } from 'zod';
import { errorMessage } from '../../platform/errors';
import { isObject } from '../../platform/json';
import { readCaseSettings, type CaseSettings } from '../case-settings';
import {
  inputDeclarationSchema,
  interfaceNameSchema,
  outputDeclarationSchema,
  type Declarations,
} from './declarations';

export interface ReadDeclarations {
  declarations: Declarations;
  /** One for each declaration that was left out. */
  warnings: string[];
}

export function leftOutWarning(side: 'input' | 'output', name: string, fault: string): string {
  return `The ${side} "${name}" of workbench.json is left out: ${fault} case_declare replaces or removes it.`;
}

function soundOnes<Schema extends z.ZodType>(
  side: 'input' | 'output',
  schema: Schema,
  stored: unknown,
  warnings: string[],
) {
  const sound: Record<string, z.output<Schema>> = {};
  if (!isObject(stored ?? {})) {
    warnings.push(`interface.${side}s of workbench.json is left out: it must be an object.`);
  }
  const named = z.object({ name: interfaceNameSchema, declaration: schema });
  for (const [name, declaration] of Object.entries(isObject(stored) ? stored : {})) {
    const issue = named.safeParse({ name, declaration }).error?.issues[0];
    if (issue)
      warnings.push(leftOutWarning(side, name, `${issue.message} (${String(issue.path.at(-1))}).`));
    else sound[name] = schema.parse(declaration);
  }
  return sound;
}

/** A faulty declaration is left out, so that it costs neither the others nor the case. */
function declarationsIn(settings: CaseSettings): ReadDeclarations {
  const stored = settings.interface ?? {};
  const warnings = isObject(stored) ? [] : ['interface of workbench.json must be an object.'];
  const { inputs, outputs } = isObject(stored) ? stored : { inputs: {}, outputs: {} };
  const declarations = {
    inputs: soundOnes('input', inputDeclarationSchema, inputs, warnings),
    outputs: soundOnes('output', outputDeclarationSchema, outputs, warnings),
  };
  return { declarations, warnings };
}

export async function readDeclarations(caseDir: string): Promise<ReadDeclarations> {
  try {
    return declarationsIn(await readCaseSettings(caseDir));
  } catch (error) {
    return { declarations: { inputs: {}, outputs: {} }, warnings: [errorMessage(error)] };
  }
}
