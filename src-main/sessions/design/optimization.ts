// SciPy only asks for numbers. The service evaluates, so an optimisation is a series of ordinary
// turns, and waits between them for as long as it is paused.

import type { DesignValue, DesignValues } from '../../cases/interface/schema';
import type { Actor } from '../../platform/command';
import { describeFault } from '../../cases/interface/check';
import type { LiveModel } from '../model';
import type { OptimizerAnswer, OptimizerWish } from './operations';
import type { OptimizationPlan } from './plan';
import type { OptimizationStatus } from './schema';
import { numbersOf } from './values';

/** A constraint holds to within this share of its limit. */
const FEASIBLE = 1e-5;
const ON_BOUND = 1e-8;

const flat = (value: DesignValue) => [value].flat(2);

export class Optimization {
  status: OptimizationStatus;
  /** Settles when it stops, for whatever reason. */
  stopped: Promise<void> = Promise.resolve();
  private wish?: OptimizerWish;
  private pausedBy?: Actor;
  private stateKey: unknown[] = [];
  private iterationsAtResume = 0;
  private last?: { x: number[]; outputs: DesignValues | null };
  private recorded?: number[];

  constructor(
    private readonly model: LiveModel,
    private readonly plan: OptimizationPlan,
    actor: Actor,
  ) {
    const verdict = { converged: false, feasible: false, reason: null, at_bounds: [] };
    this.status = { ...plan, ...verdict, state: 'running', actor, evaluations: 0, history: [] };
  }

  pause(actor: Actor): void {
    this.pausedBy ??= actor;
  }

  resume(actor: Actor, max_iterations = this.status.max_iterations): void {
    this.pausedBy = undefined;
    this.iterationsAtResume = Math.max(0, this.status.history.length - 1);
    // What SciPy has learnt holds for another problem, so it starts again from the present inputs.
    if (!this.isCurrent) this.wish = this.last = this.recorded = undefined;
    this.status = { ...this.status, state: 'running', actor, reason: null, max_iterations };
  }

  /** One turn: up to the next point that SciPy accepts. */
  async iterate(): Promise<void> {
    try {
      if (this.pausedBy) return this.stop('paused', `Paused by ${this.pausedBy.name}.`);
      if (this.wish && !this.isCurrent)
        return this.stop('paused', 'The model was changed meanwhile.');
      await this.model.design.follow();
      await this.advance();
      this.stateKey = this.model.design.stateKey;
    } catch (error) {
      this.stop('failed', describeFault(error));
    }
  }

  /** The model is as its last iteration left it. */
  get isCurrent(): boolean {
    return this.model.design.stateKey.every((part, index) => part === this.stateKey[index]);
  }

  private get outputNames(): string[] {
    return [this.plan.minimize, ...this.plan.constraints.map(({ output }) => output)];
  }

  private async advance(): Promise<void> {
    this.wish ??= await this.start();
    while (this.wish.wants === 'values') {
      const outputs = await this.outputsAt(this.wish.x);
      this.wish = await this.answer(
        outputs && this.outputNames.map((name) => Number(outputs[name])),
      );
    }
    const { wish } = this;
    const outputs = await this.outputsAt(wish.x);
    if (!outputs)
      return this.stop(
        'failed',
        'The solver did not converge at the inputs reached. Narrow the bounds.',
      );
    this.record(wish.x, outputs);
    if (wish.wants === 'nothing') return this.finish(wish);
    const { vary, method, history, max_iterations } = this.status;
    if (history.length - 1 - this.iterationsAtResume >= max_iterations) {
      return this.stop('paused', `It has not converged in ${max_iterations} iterations.`);
    }
    const of = [...new Set(this.outputNames)];
    const { derivatives } = await this.model.design.gradients({
      of,
      wrt: vary,
      method,
      check: false,
    });
    const row = (output: string) => vary.flatMap((input) => flat(derivatives[output][input]));
    this.wish = await this.answer(this.outputNames.map(row));
  }

  private async start(): Promise<OptimizerWish> {
    const { design, link } = this.model;
    const { vary, bounds, constraints, tolerance } = this.plan;
    await design.requireSolved();
    const each = (end: 'min' | 'max') =>
      vary.flatMap((name) => flat(design.inputs[name]).map(() => bounds[name][end]));
    return link.request('optimizer_start', {
      start: vary.flatMap((name) => flat(design.inputs[name])),
      lower: each('min'),
      upper: each('max'),
      limits: constraints.map(({ min, max }) => [min ?? null, max ?? null]),
      tolerance,
    });
  }

  private answer(answer: OptimizerAnswer): Promise<OptimizerWish> {
    return this.model.link.request('optimizer_answer', { answer });
  }

  private inputsAt(x: number[]): DesignValues {
    const rest = [...x];
    const take = (name: string): DesignValue => {
      const [rows, columns] = this.model.design.shapeOf('inputs', name);
      if (rows === undefined) return rest.splice(0, 1)[0];
      return Array.from({ length: rows }, () => rest.splice(0, columns));
    };
    return Object.fromEntries(this.plan.vary.map((name) => [name, take(name)]));
  }

  /** Null if there is no solution there. */
  private async outputsAt(x: number[]): Promise<DesignValues | null> {
    if (this.last && isSame(this.last.x, x)) return this.last.outputs;
    const evaluation = await this.model.design
      .evaluate(this.inputsAt(x))
      .catch((error: unknown) => {
        // A trial that is refused, such as one that folds the mesh, only shortens the step.
        if (this.model.isBroken || this.model.link.hasEnded || !this.recorded) throw error;
      });
    this.status = { ...this.status, evaluations: this.status.evaluations + 1 };
    this.last = { x, outputs: evaluation?.converged ? evaluation.outputs : null };
    return this.last.outputs;
  }

  private record(x: number[], all: DesignValues): void {
    if (this.recorded && isSame(this.recorded, x)) return;
    this.recorded = x;
    const { minimize, vary, bounds, constraints, history } = this.status;
    const outputs = Object.fromEntries(this.outputNames.map((name) => [name, Number(all[name])]));
    const excesses = constraints.flatMap(({ output, min, max }) => {
      const over = (limit: number) =>
        (outputs[output] - limit) /
        Math.abs(limit || history.at(0)?.outputs[output] || outputs[output] || 1);
      return [min === undefined ? 0 : -over(min), max === undefined ? 0 : over(max)];
    });
    const violation = Math.max(0, ...excesses);
    const inputs = this.inputsAt(x);
    const isOnBound = (name: string) => {
      const { min, max } = bounds[name];
      return flat(inputs[name]).some(
        (value) => Math.min(value - min, max - value) <= ON_BOUND * (max - min),
      );
    };
    const row = {
      iteration: history.length,
      objective: outputs[minimize],
      violation,
      inputs: numbersOf(inputs),
      outputs,
    };
    this.status = {
      ...this.status,
      feasible: violation <= FEASIBLE,
      at_bounds: vary.filter(isOnBound),
      history: [...history, row],
    };
  }

  private finish({ converged, reason }: { converged: boolean; reason: string }): void {
    const { feasible, history } = this.status;
    const percent = (100 * (history.at(-1)?.violation ?? 0)).toPrecision(3);
    const infeasible = `No design that meets the constraints was found: the last misses one by ${percent} %. Widen the bounds or ease the limits.`;
    this.stop('finished', feasible ? reason : infeasible);
    this.status.converged = converged && feasible;
  }

  private stop(state: OptimizationStatus['state'], reason: string): void {
    this.status = { ...this.status, state, reason };
  }
}

function isSame(first: number[], second: number[]): boolean {
  return first.every((value, index) => value === second[index]);
}
