import type { JsonObject } from '../../platform/json';

export type ComponentKind = 'elements' | 'conditions' | 'laws' | 'linear_solvers';

/** `application` is `Core` or a name such as `StructuralMechanicsApplication`. */
export interface Component {
  name: string;
  application: string;
}

export interface Law extends Component {
  /** Null where the law does not say. */
  dimension: number | null;
  strain_size: number | null;
}

export interface Variable extends Component {
  /** double, array_1d_3, bool, int, unsigned_int, vector, matrix, string, flags or other. */
  type: string;
  component_of?: string;
}

/** What some applications and the core register, by name. */
export interface Components {
  elements: Map<string, Component>;
  conditions: Map<string, Component>;
  laws: Map<string, Law>;
  variables: Map<string, Variable>;
  /** By the short name: `sparse_lu`, not `LinearSolversApplication.sparse_lu`. */
  linear_solvers: Map<string, Component>;
}

export interface Defaults {
  /** A nested object holds its own defaults, where Kratos validates it later. */
  settings: JsonObject;
  /**
   * JSON pointers of the objects in `settings` whose keys are all known, "" being the whole. Kratos
   * refuses any other key there. Elsewhere an unknown key proves nothing.
   */
  complete: string[];
  /** Pointers of keys outside `settings` that Kratos accepts too, such as old names. */
  accepted: string[];
}

export interface SolverDefaults extends Defaults {
  /** The solver's class, as module.Class. */
  solver: string;
}

export interface ProcessModule {
  module: string;
  application: string;
  kratos_module: string;
}

export interface ProcessDefaults extends ProcessModule, Defaults {
  help: string;
}

export type ComponentLists = {
  [Kind in keyof Components]: Components[Kind] extends Map<string, infer Item> ? Item[] : never;
};

export interface DocumentedClass {
  name: string;
  bases: string[];
  docstring: string;
  /** Settings as the source has them, comments included. */
  defaults: string[];
}

/** Its name lacks the leading `KratosMultiphysics.`. */
export interface DocumentedModule extends Omit<DocumentedClass, 'bases'> {
  classes: DocumentedClass[];
}

export interface KratosDocumentation {
  /** By application; empty where there is none. */
  readmes: Record<string, string>;
  modules: DocumentedModule[];
}

/** The functions of workers/kratos_workbench/catalog. */
export interface CatalogOperations {
  components: { input: { applications: string[] }; result: ComponentLists };
  documentation: { input: object; result: KratosDocumentation };
  linear_solver_defaults: { input: { solver_type: string }; result: { defaults: Defaults | null } };
  process_modules: { input: object; result: { modules: string[] } };
  process_defaults: {
    input: { modules: string[] };
    result: Record<string, (Defaults & { help: string }) | null>;
  };
  solver_types: { input: object; result: Record<string, string[] | undefined> };
  solver_defaults: {
    input: { application: string; outline: JsonObject; parallel_type: string };
    result: { defaults: SolverDefaults | null };
  };
}
