import type { JsonObject } from '../../platform/json';
import type {
  ComponentKind,
  Components,
  Defaults,
  ProcessDefaults,
  ProcessModule,
  SolverDefaults,
} from './types';

/** What the installed Kratos has. Answers are shared: never change one. */
export class Catalog {
  /** The core's, the always loaded applications' and those of `applications`; by default all. */
  async components(_applications?: readonly string[]): Promise<Components> {
    return {
      elements: new Map(),
      conditions: new Map(),
      laws: new Map(),
      variables: new Map(),
      linear_solvers: new Map(),
    };
  }

  /** The published application that has a name, installed or not. */
  wheelWith(_kind: ComponentKind | 'variables', _name: string): string | undefined {
    return undefined;
  }

  /** The values of solver_type that an application's wrapper takes. */
  async solverTypes(_application: string): Promise<string[]> {
    return [];
  }

  /** Undefined if the application makes no solver of these settings. */
  async solverDefaults(
    _application: string,
    _solverSettings: JsonObject,
  ): Promise<SolverDefaults | undefined> {
    return undefined;
  }

  /** Undefined if the build has no such solver. Takes the short or the qualified name. */
  async linearSolverDefaults(_solverType: string): Promise<Defaults | undefined> {
    return undefined;
  }

  async processes(): Promise<ProcessModule[]> {
    return [];
  }

  /** Undefined unless the two name a module of Kratos itself. */
  async processDefaults(
    _pythonModule: string,
    _kratosModule?: string,
  ): Promise<ProcessDefaults | undefined> {
    return undefined;
  }
}
