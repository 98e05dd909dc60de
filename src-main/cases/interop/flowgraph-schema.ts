// FlowGraph saves LiteGraph documents. A node's `_role` says which piece of a case its `_fragment` is.
import { z } from 'zod';
import { objectSchema } from '../editing/parameters-file';

const names = z.array(z.string());

const propertiesSchema = z.looseObject({
  _role: z
    .enum([
      'orchestrator',
      'solver_settings',
      'solver_component',
      'problem_data',
      'process',
      'output_process',
    ])
    .optional(),
  _fragment: objectSchema.optional(),
  _key: z.string().optional(),
  _list: z.string().optional(),
  _stage: z.string().optional(),
  _analysis_stage: z.string().nullish(),
  _process_lists: names.optional(),
  _output_process_lists: names.optional(),
  /** Keys that have no node of their own: of the settings, and of the stage around them. */
  _extra: objectSchema.optional(),
  _stage_extra: objectSchema.optional(),
});

const nodeSchema = z.looseObject({
  id: z.number(),
  type: z.string(),
  /** 2 is muted, and 4 bypassed. */
  mode: z.number().default(0),
  properties: propertiesSchema.default({}),
});

export const graphSchema = z.looseObject({
  nodes: z.array(nodeSchema).max(10_000),
  /** Id, source node, its slot, target node, its slot, and type. */
  links: z
    .array(z.tuple([z.number(), z.number(), z.number(), z.number()], z.unknown()))
    .max(50_000),
});

export type NodeProperties = z.infer<typeof propertiesSchema>;
export type GraphNode = z.infer<typeof nodeSchema>;
export type Graph = z.infer<typeof graphSchema>;

export const SECTIONS = [
  { section: 'processes', role: 'process', lists: '_process_lists' },
  { section: 'output_processes', role: 'output_process', lists: '_output_process_lists' },
] as const;
