import type { Declarations } from '../../cases/interface/declarations';
import type {
  DesignValue,
  DesignValues,
  ErrorEstimate,
  Evaluation,
  Gradients,
} from '../../cases/interface/schema';
import type { WorkerArray } from '../../kratos/messages';
import type { Clock, Digest, OutputFile } from '../operations';

export type DescribedTerms = Record<
  string,
  { kind: string; shape: number[]; value: DesignValue | null }
>;

/** What SciPy wants next. Only a point that it has accepted needs gradients. */
export type OptimizerWish =
  | { wants: 'values' | 'gradients'; x: number[] }
  | { wants: 'nothing'; x: number[]; converged: boolean; reason: string };

/** A row for the objective, then one for each constraint; null where the solve failed. */
export type OptimizerAnswer = number[] | number[][] | null;

export interface OptimizerProblem {
  start: number[];
  lower: number[];
  upper: number[];
  limits: [min: number | null, max: number | null][];
  tolerance: number;
}

export interface GradientRequest {
  of: string[];
  wrt: string[];
  method: Gradients['info']['mode'];
  check: boolean;
}

export interface DesignOperations {
  design_declare: [
    { declarations: Declarations },
    { inputs: DescribedTerms; outputs: DescribedTerms },
  ];
  design_evaluate: [{ inputs: DesignValues }, Evaluation & { clock: Clock; digest: Digest }];
  design_gradients: [GradientRequest, Gradients];
  design_adjoint: [
    { seeds: DesignValues; wrt: string[] },
    { derivatives: DesignValues; info: Gradients['info']; warnings: string[] },
  ];
  design_state: [
    object,
    {
      inputs: DesignValues;
      solved: boolean;
      converged: boolean | null;
      residual_norm: number | null;
    },
  ];
  design_surface: [
    { input?: string },
    { coordinates: number[][]; displacement: number[][]; nodes: number[] },
  ];
  design_error_estimate: [{ of: string[] }, { estimates: Record<string, ErrorEstimate> }];
  write_output: [object, { files: OutputFile[] }];
  node_positions: [
    object,
    { ids: WorkerArray<Float64Array>; positions: WorkerArray<Float64Array> },
  ];
  optimizer_start: [OptimizerProblem, OptimizerWish];
  optimizer_answer: [{ answer: OptimizerAnswer }, OptimizerWish];
}
