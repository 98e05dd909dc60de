// What a pipeline file holds.
import { z } from 'zod';
import { executionSchema } from '../jobs/execution';
import { generateArguments } from '../meshes/cad/schema';
import { gridArguments } from '../meshes/commands';
import { pathArgument } from '../platform/arguments';
import { responseSchema, specificationSchema } from '../studies/specification';

export const MAX_STAGES = 50;
export const SCHEMA_FILE = 'pipeline.schema.json';
export const PIPELINE_FILE = /(^|\.)pipeline\.json$/i;

const stageName = z
  .string()
  .regex(/^\p{L}[\p{L}\p{M}\p{N}_ -]{0,59}$/u, 'must be a letter, then letters, digits, _ or -');

const caseSourceSchema = z.strictObject({
  dir: pathArgument.optional().describe("The case's folder, relative to this file"),
  parameters_file: pathArgument.optional().describe('Which of several'),
  preset: z.string().optional().describe('Or a preset, by name'),
  overrides: z.record(z.string(), z.json()).optional().describe("Of the preset's values"),
});

const ofEveryStage = {
  description: z.string().max(2000).optional(),
  needs: z.array(stageName).max(MAX_STAGES).default([]).describe('Stages that must succeed first'),
};

const ofEverySolver = {
  ...ofEveryStage,
  case: caseSourceSchema.optional().describe("In place of the pipeline's case"),
  mesh: stageName.optional().describe("A mesh stage, whose mesh replaces the case's"),
  set: z
    .array(
      z.strictObject({
        file: z.string().min(1).describe('A JSON file of the case'),
        pointer: z.string().describe('An existing value in it, as a JSON pointer'),
        value: z.json(),
      }),
    )
    .max(200)
    .default([])
    .describe("Values to change in this stage's copy of the case"),
  ...executionSchema.shape,
};

const meshStageSchema = z.strictObject({
  kind: z.literal('mesh').describe('Makes a mesh'),
  ...ofEveryStage,
  structured: z.strictObject(gridArguments).optional().describe('A grid from the origin'),
  gmsh: generateArguments
    .omit({ output: true, overwrite: true, wait_seconds: true, units: true })
    .strict()
    .optional()
    .describe('Or a polygon, shape or CAD file, meshed by Gmsh'),
});

const solveStageSchema = z.strictObject({
  kind: z.literal('solve').describe('Runs the case once'),
  ...ofEverySolver,
  responses: z.array(responseSchema).max(100).default([]).describe('The numbers to measure'),
});

const sweepStageSchema = z.strictObject({
  kind: z.literal('sweep').describe('Runs a study of the case'),
  ...ofEverySolver,
  specification: specificationSchema,
  responses: z.array(responseSchema).min(1).max(100).describe('The numbers to measure'),
  max_concurrency: z.int().min(1).max(1000).default(2).describe('Variants that run at once'),
});

const checkSchema = z.strictObject({
  stage: stageName.describe('A solve or sweep stage'),
  response: z.string().describe('One of its responses, by name'),
  of: z
    .enum(['value', 'abs', 'extrapolated', 'gci', 'observed_order'])
    .default('value')
    .describe('The last three are of a mesh study'),
  variant: z
    .union([z.int().min(0), z.enum(['all', 'last'])])
    .default('all')
    .describe('Of a sweep, counted from 0'),
  min: z.number().optional(),
  max: z.number().optional(),
  equals: z.number().optional().describe('Within atol + rtol × |equals|'),
  rtol: z.number().min(0).optional(),
  atol: z.number().min(0).optional(),
});

const gateStageSchema = z.strictObject({
  kind: z.literal('gate').describe('Fails unless every check holds'),
  ...ofEveryStage,
  checks: z.array(checkSchema).min(1).max(200),
});

const reportStageSchema = z.strictObject({
  kind: z.literal('report').describe('Writes a page about all the stages before it'),
  ...ofEveryStage,
  needs: z.array(stageName).min(1).max(MAX_STAGES).describe('Stages that must succeed first'),
  title: z.string().max(200).optional(),
  notes: z.string().max(20_000).optional(),
});

const stageSchema = z.discriminatedUnion('kind', [
  meshStageSchema,
  solveStageSchema,
  sweepStageSchema,
  gateStageSchema,
  reportStageSchema,
]);

export const definitionSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  description: z.string().max(2000).optional(),
  case: caseSourceSchema.optional().describe("By default the case in this file's folder"),
  ...executionSchema.shape,
  stages: z.record(stageName, stageSchema).describe('By name'),
});

export type Definition = z.infer<typeof definitionSchema>;
export type CaseSource = z.infer<typeof caseSourceSchema>;
export type Stage = z.infer<typeof stageSchema>;
export type StageOf<Kind extends Stage['kind']> = Extract<Stage, { kind: Kind }>;
export type SolverStage = StageOf<'solve' | 'sweep'>;
export type Check = z.infer<typeof checkSchema>;

export function isSolver(stage: Stage): stage is SolverStage {
  return stage.kind === 'solve' || stage.kind === 'sweep';
}

export function pipelineJsonSchema(): Record<string, unknown> {
  const schema = z.toJSONSchema(definitionSchema, { io: 'input', target: 'draft-7' });
  return { title: 'Kratos Workbench pipeline', ...schema };
}
