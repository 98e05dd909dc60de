import type { JsonObject } from '../../platform/json';
import type { FoundKratos } from '../install';
import { runOperation, type Operations } from '../operations';
import { PUBLISHED_APPLICATIONS } from '../wheels';
import { processModule, stockModuleName } from './process-names';
import { chosenLinearSolvers, solverOutline, withSection } from './solver-outline';
import type { CatalogOperations, Component, ComponentKind, Components, Defaults } from './types';
import type { KratosDocumentation, ProcessDefaults, ProcessModule, SolverDefaults } from './types';
import wheelContents from './wheel-contents.json';

const TIMEOUT_SECONDS = 60;
const MAX_REMEMBERED = 2000;
const LINEAR_SOLVER_NAME = /^(KratosMultiphysics\.)?(\w+Application\.)?\w+$/;
const WHEELS: Partial<Record<string, Partial<Record<string, string>>>> = wheelContents;

function byName<Item extends Component>(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.name, item]));
}

/** What the installed Kratos has. Answers are shared: never change one. */
export class Catalog {
  private readonly answers = new Map<string, Promise<unknown>>();

  constructor(
    private readonly home: string,
    private readonly kratos: () => Promise<FoundKratos>,
  ) {}

  /** The core's, the always loaded applications' and those of `wanted`; by default all. */
  async components(wanted?: readonly string[]): Promise<Components> {
    const installed = (await this.kratos()).facts.compiled_applications;
    const applications = installed.filter((name) => wanted?.includes(name) ?? true);
    return this.remember(['maps', applications], async () => {
      const lists = await this.ask('components', { applications });
      return {
        elements: byName(lists.elements),
        conditions: byName(lists.conditions),
        laws: byName(lists.laws),
        variables: byName(lists.variables),
        linear_solvers: byName(lists.linear_solvers),
      };
    });
  }

  /** The published application that has a name, installed or not. */
  wheelWith(kind: ComponentKind | 'variables' | 'processes', name: string): string | undefined {
    return PUBLISHED_APPLICATIONS.find((wheel) =>
      ` ${WHEELS[wheel]?.[kind] ?? ''} `.includes(` ${name} `),
    );
  }

  /** The values of solver_type that an application's wrapper takes. */
  async solverTypes(application: string): Promise<string[]> {
    return (await this.ask('solver_types', {}))[application] ?? [];
  }

  /**
   * With those of the linear solvers that the settings choose. Undefined if the application makes
   * no solver of these settings.
   */
  async solverDefaults(
    application: string,
    solverSettings: JsonObject,
    parallel_type = 'OpenMP',
  ): Promise<SolverDefaults | undefined> {
    const outline = solverOutline(solverSettings);
    let { defaults } = await this.ask('solver_defaults', { application, outline, parallel_type });
    if (!defaults) return undefined;
    for (const { at, solverType } of chosenLinearSolvers(solverSettings, defaults)) {
      const inner = await this.linearSolverDefaults(solverType);
      if (inner) defaults = withSection(defaults, at, inner);
    }
    return defaults;
  }

  /** Undefined if the build has no such solver or eigensolver. The name may be qualified. */
  async linearSolverDefaults(solver_type: string): Promise<Defaults | undefined> {
    if (!LINEAR_SOLVER_NAME.test(solver_type)) return undefined;
    return (await this.ask('linear_solver_defaults', { solver_type })).defaults ?? undefined;
  }

  documentation(): Promise<KratosDocumentation> {
    return this.ask('documentation', {});
  }

  processes(): Promise<ProcessModule[]> {
    return this.remember(['processes'], async () => {
      return (await this.ask('process_modules', {})).modules.map(processModule);
    });
  }

  /** Undefined unless the two name a module of Kratos itself. */
  async processDefaults(
    pythonModule: string,
    kratosModule?: string,
  ): Promise<ProcessDefaults | undefined> {
    const name = stockModuleName(pythonModule, kratosModule);
    return name === undefined ? undefined : (await this.describeProcesses([name])).at(0);
  }

  /** Those of every process of an application, from one worker. */
  async processDefaultsOf(application: string): Promise<ProcessDefaults[]> {
    const own = (await this.processes()).filter((found) => found.application === application);
    return this.describeProcesses(own.map((found) => `${found.kratos_module}.${found.module}`));
  }

  private async describeProcesses(modules: string[]): Promise<ProcessDefaults[]> {
    const described = await this.ask('process_defaults', { modules });
    return Object.entries(described).flatMap(([name, defaults]) =>
      defaults ? { ...processModule(name), ...defaults } : [],
    );
  }

  private ask<Name extends keyof CatalogOperations>(name: Name, input: Operations[Name]['input']) {
    return this.remember([name, input], ({ build }) =>
      runOperation(build, this.home, name, input, { timeoutSeconds: TIMEOUT_SECONDS }),
    );
  }

  private async remember<Answer>(
    question: unknown[],
    find: (kratos: FoundKratos) => Promise<Answer>,
  ): Promise<Answer> {
    const kratos = await this.kratos();
    const key = JSON.stringify([kratos.build.fingerprint, question]);
    let answer = this.answers.get(key);
    if (!answer) {
      if (this.answers.size >= MAX_REMEMBERED) this.answers.clear();
      answer = find(kratos);
      this.answers.set(key, answer);
      answer.catch(() => this.answers.delete(key));
    }
    return answer as Promise<Answer>;
  }
}
