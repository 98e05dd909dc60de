// The service's types that the window uses. No code crosses this line, only types.
import type { WorkbenchApi } from '../../src-main/service';

export type {
  CaseDescription,
  Fix,
  OpenCase,
  Problem,
  UnitSystem,
} from '../../src-main/cases/schema';
export type {
  CaseCondition,
  Condition,
  ConditionKind,
} from '../../src-main/cases/conditions/schema';
export type { Dimension } from '../../src-main/cases/quantities/dimensions';
export type { AgentMode, Edit, FileDiff } from '../../src-main/history/schema';
export type { Permissions, Proposal } from '../../src-main/history/schema';
export type { JobEvent, JobStatus } from '../../src-main/jobs/schema';
export type { KratosStatus } from '../../src-main/kratos/schema';
export type { InspectedMesh, LengthUnit, MeshPreview } from '../../src-main/meshes/store/schema';
export type { Physics, StoredMesh } from '../../src-main/meshes/store/schema';
export type { MeshSummary, PartSummary } from '../../src-main/meshes/summary-schema';
export type { MeshWorkStatus } from '../../src-main/meshes/work';
export type { MeshPick, SelectionKind } from '../../src-main/meshes/selection/schema';
export type { MeshSurface, Surface } from '../../src-main/meshes/surface-schema';
export type { Bounds, Vector3 } from '../../src-main/platform/arrays';
export type { Actor } from '../../src-main/platform/command';
export type { ErrorDescription, Failure } from '../../src-main/platform/errors';
export type { WorkbenchEvent } from '../../src-main/platform/events';
export type { SurfaceField, Variable } from '../../src-main/results/field-schema';
export type { Filter, FilterOf, FilterSurface } from '../../src-main/results/filters/schema';
export type { ResultRecord } from '../../src-main/results/index-schema';
export type { Load, SessionStatus, StepRecord, Watch } from '../../src-main/sessions/schema';
export type { MeshConvergence, StudyStatus } from '../../src-main/studies/schema';
export type { StudySummary, Variant } from '../../src-main/studies/schema';
export type { Specification, StudyResponse } from '../../src-main/studies/specification';
export type { Annotation, ViewRequest } from '../../src-main/view/schema';
export type { ViewState as ReportedView } from '../../src-main/view/schema';
export type { ActivityEntry, Agent } from '../../src-main/workbench/schema';

export type CommandName = keyof WorkbenchApi;
export type Input<Name extends CommandName> = WorkbenchApi[Name]['input'];
export type Output<Name extends CommandName> = WorkbenchApi[Name]['output'];
