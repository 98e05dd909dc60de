import type { WorkerArray } from '../kratos/messages';
import type { JsonObject } from '../platform/json';
import type { ResultRecord } from '../results/index-schema';
import type { DesignOperations } from './design/operations';
import type { ElementReport, NodeReport, StepRecord, Watch } from './schema';

export interface Clock {
  time: number;
  end_time: number;
  step: number;
  finished: boolean;
}

export interface ModelSummary {
  clock: Clock;
  analysis_class: string;
  model_part: string;
  model_parts: string[];
  meshes: string[];
  nodes: number;
  elements: number;
  conditions: number;
  is_coupled: boolean;
}

/** Tells a solution from any other: the checksum exactly, the norms to within rounding. */
export interface Digest {
  checksum: number;
  norms: number[];
}

export interface ParameterChange {
  time_step?: number;
  end_time?: number;
  material?: { model_part?: string; variable: string; value: number };
  process?: { list: string; index: number; block: JsonObject };
}

export type OutputFile = Pick<ResultRecord, 'file' | 'series' | 'model_part' | 'source'>;

interface InPart {
  model_part?: string;
}

/** The functions of workers/kratos_workbench/session/worker.py. */
export interface SessionOperations extends DesignOperations {
  build: [{ parameters: string }, ModelSummary];
  step: [
    { output: boolean; watches: Watch[] },
    {
      clock: Clock;
      verdict: Omit<StepRecord, 'step' | 'time' | 'wall_seconds' | 'watches'>;
      digest: Digest;
      files: OutputFile[];
      watches: number[];
      warnings: string[];
      wall_seconds: number;
    },
  ];
  save_checkpoint: [{ file: string }, object];
  finalize: [object, object];
  parameters: [object, { parameters: JsonObject }];
  model_info: [InPart & { depth: number }, JsonObject];
  field_summary: [InPart & { variable: string; location: string }, JsonObject];
  inspect_node: [InPart & { node_id: number; variables?: string[] }, Omit<NodeReport, 'loads'>];
  inspect_element: [InPart & { element_id: number; variables?: string[] }, ElementReport];
  measure: [
    { watch: Watch & { point?: number[] } },
    { value: number; node_id?: number; warnings?: string[] },
  ];
  geometry: [InPart, { revision: number; vtu: WorkerArray<Uint8Array> }];
  snapshot: [InPart & { file: string }, object];
  fields: [
    InPart & { variables: string[] },
    {
      revision: number;
      fields: { name: string; association: 'point' | 'cell'; values: WorkerArray<Float64Array> }[];
    },
  ];
  set_nodal_values: [
    InPart & {
      variable_name: string;
      value?: unknown;
      fix?: unknown;
      node_ids?: number[];
      release: boolean;
    },
    { model_part: string; nodes_changed: number; warnings: string[] },
  ];
  set_parameters: [ParameterChange, { clock: Clock; previous_material: number | null }];
  exec_python: [
    { code: string },
    { result: unknown; stdout: string; traceback: string | null; clock: Clock },
  ];
}

export type Operation = keyof SessionOperations;
export type InputOf<Name extends Operation> = SessionOperations[Name][0];
export type ResultOf<Name extends Operation> = SessionOperations[Name][1];
