import { z } from 'zod';
import { objectAt, stringAt, type JsonObject } from '../../platform/json';
import { DEFAULT_PARAMETERS_FILE } from '../case-folder';
import { fillTemplate, resolvePlaceholders } from '../templates/placeholders';
import { lookUp, templateFile, TEMPLATES } from '../templates/registry';
import { plainName } from './cosim-schema';
import type { CasePlan } from './plan';
import { refuse, refuseRepeats } from './refusals';

const stageSchema = z.strictObject({
  name: plainName.nullish(),
  template: z.string(),
  overrides: z.record(z.string(), z.unknown()).nullish(),
});

export const multistageRequest = z.object({
  stages: z.array(stageSchema).min(1).max(100),
  name: z.string().min(1).default('case'),
  stage_checkpoints: z.boolean().default(false).describe('Save the model after each stage'),
  create_demo_mesh: z.boolean().default(false),
});

type MultistageRequest = z.infer<typeof multistageRequest>;

export function stageNames({ stages }: MultistageRequest): string[] {
  return stages.map(({ name }, index) => name ?? `stage_${index + 1}`);
}

export function planMultistage(request: MultistageRequest): CasePlan {
  const names = stageNames(request);
  refuseRepeats(names, 'stage');
  const plan: CasePlan = { documents: {}, grids: {}, warnings: [] };
  return plan;
}
