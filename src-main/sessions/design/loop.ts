import { isDeepStrictEqual } from 'node:util';
import type { InspectedCase } from '../../cases/inspect-case';
import type { Declarations } from '../../cases/interface/declarations';
import type {
  CaseInterface,
  DesignValues,
  ErrorEstimate,
  Evaluation,
  Gradients,
} from '../../cases/interface/schema';
import { termUnitsOf, type TermUnits } from '../../cases/interface/units';
import { usableDeclarations } from '../../cases/interface/usable';
import { WorkbenchError } from '../../platform/errors';
import { mapValues } from '../../platform/json';
import type { LiveModel } from '../model';
import type { Entry } from '../timeline';
import { declareSoundOnes } from './declare';
import type { DescribedTerms, GradientRequest } from './operations';
import type { Optimization } from './optimization';
import { NO_DESIGN, SESSION_COMMANDS, type DesignStatus } from './schema';
import { numbersOf } from './values';

/** What holds for one state of the model only. */
interface Findings extends Omit<DesignStatus, 'optimization'> {
  after: Entry | undefined;
  outputs: DesignValues;
}

/** A live model's inputs and outputs. Its methods must be called in the model's turns. */
export class DesignLoop {
  declarations: Declarations = { inputs: {}, outputs: {} };
  /** Of declarations that are left out. */
  warnings: string[] = [];
  units?: TermUnits;
  optimization?: Optimization;
  inputs: DesignValues = {};
  readonly counters = {
    evaluations: 0,
    gradients: 0,
    adjoints: 0,
    error_estimates: 0,
    commands: 0,
  };
  private asked?: Declarations;
  private refusals: string[] = [];
  private described: Record<'inputs' | 'outputs', DescribedTerms> = { inputs: {}, outputs: {} };
  private found?: Findings;

  constructor(
    private readonly model: LiveModel,
    /** The original case, as it was when the session began. */
    readonly inspected: InspectedCase,
  ) {}

  get status() {
    const { evaluation, gradients, estimates } = this.findings ?? NO_DESIGN;
    const optimization = this.optimization?.status ?? null;
    return {
      interface: this.interface,
      commands: [...SESSION_COMMANDS],
      counters: { ...this.counters },
      design: { evaluation, gradients, estimates, optimization },
    };
  }

  /** Changes when the model does, or what is declared of it. */
  get stateKey(): unknown[] {
    return [this.model.timeline.entries.at(-1), this.declarations];
  }

  private get findings(): Findings | undefined {
    return this.found?.after === this.model.timeline.entries.at(-1) ? this.found : undefined;
  }

  private get interface(): CaseInterface {
    const describe = (side: 'inputs' | 'outputs', values: DesignValues) =>
      mapValues(this.described[side], ({ kind, shape }, name) => {
        const term = this.declarations[side][name];
        const { min, max } =
          side === 'inputs' ? this.declarations.inputs[name] : ({} as Record<string, undefined>);
        const value = typeof values[name] === 'number' ? values[name] : null;
        return { kind, shape, value, unit: this.units?.unit(term) ?? null, min, max };
      });
    return {
      inputs: describe('inputs', this.inputs),
      outputs: describe('outputs', this.findings?.outputs ?? {}),
    };
  }

  shapeOf(side: 'inputs' | 'outputs', name: string): number[] {
    return this.described[side][name].shape;
  }

  /** Takes up what workbench.json declares now. */
  async follow(): Promise<void> {
    const { declarations, warnings } = await usableDeclarations(this.inspected);
    this.units = await termUnitsOf(this.inspected);
    const isUnused = !this.asked && isDeepStrictEqual(declarations, this.declarations);
    if (!isUnused && !this.model.isBroken && !isDeepStrictEqual(declarations, this.asked)) {
      const declared = await declareSoundOnes(this.model.link, declarations);
      this.asked = declarations;
      this.declarations = declared.declarations;
      this.refusals = declared.warnings;
      this.described = declared.described;
      this.takeValues();
    }
    this.warnings = [...warnings, ...this.refusals];
  }

  /** After the model was built anew, or changed by other means than its inputs. */
  async refresh(): Promise<void> {
    if (!this.asked) return;
    const { declarations } = this;
    this.described = await this.model.link.request('design_declare', { declarations });
    this.takeValues();
  }

  async evaluate(inputs: DesignValues): Promise<Evaluation> {
    const { model, declarations } = this;
    const before = this.findings;
    const { clock, digest, ...evaluation } = await model.change('design_evaluate', { inputs });
    this.counters.evaluations++;
    model.record({ operation: 'design_evaluate', input: { inputs }, declarations, digest }, clock);
    const { inputs: kept, outputs, ...verdict } = evaluation;
    this.inputs = kept;
    this.found = {
      after: model.timeline.entries.at(-1),
      evaluation: verdict,
      gradients: null,
      estimates: {},
      // A failed evaluation keeps the last good state, and so its outputs.
      outputs: verdict.converged ? outputs : (before?.outputs ?? {}),
    };
    return evaluation;
  }

  /** Solves first, unless this state is a converged evaluation. */
  async requireSolved(): Promise<Findings> {
    if (this.findings?.evaluation?.converged) return this.findings;
    const { converged, reason } = await this.evaluate({});
    if (converged && this.findings) return this.findings;
    throw new WorkbenchError('NotConverged', `The model has no converged state: ${reason}.`, {
      status: 409,
      hint: 'Find inputs for which session_evaluate converges.',
    });
  }

  async gradients(request: GradientRequest): Promise<Gradients> {
    const findings = await this.requireSolved();
    const gradients = await this.model.change('design_gradients', request);
    this.counters.gradients++;
    findings.gradients = { ...gradients, derivatives: mapValues(gradients.derivatives, numbersOf) };
    // There may be new fields to draw.
    this.model.revision++;
    return gradients;
  }

  async adjoint(seeds: DesignValues, wrt: string[]) {
    await this.requireSolved();
    const product = await this.model.change('design_adjoint', { seeds, wrt });
    this.counters.adjoints++;
    return product;
  }

  async estimateErrors(of: string[]): Promise<Record<string, ErrorEstimate>> {
    const findings = await this.requireSolved();
    const { estimates } = await this.model.link.request('design_error_estimate', { of });
    this.counters.error_estimates++;
    findings.estimates = { ...findings.estimates, ...estimates };
    this.model.revision++;
    return estimates;
  }

  private takeValues(): void {
    this.inputs = knownValues(this.described.inputs);
    this.found = {
      after: this.model.timeline.entries.at(-1),
      evaluation: null,
      gradients: null,
      estimates: {},
      outputs: knownValues(this.described.outputs),
    };
  }
}

function knownValues(terms: DescribedTerms): DesignValues {
  const known = Object.entries(terms).flatMap(([name, { value }]) =>
    value === null ? [] : [[name, value] as const],
  );
  return Object.fromEntries(known);
}
