import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';

export interface LoggedCriterion {
  name: string;
  /** One for each iteration. Null where it is not finite. */
  ratios: (number | null)[];
  tolerance: number | null;
}

export interface LoggedStep {
  step: number;
  time: number | null;
  iterations: number;
  residual_ratios: number[];
  criteria: LoggedCriterion[];
  /** Null if the log does not tell. */
  converged: boolean | null;
}

const MAX_ERRORS = 10;
const STEP = /\bSTEP\s*[:=]\s*(\d+)\s*$/;
const TIME = /\bTIME\s*[:=]\s*(\S+)\s*$/;
const COUPLED_STEP = /\btime=(\S+) \| step=(\d+)/;
const COUPLING_ITERATION = /(?:Coupling iteration:|FSI non-linear iteration =)\s*(\d+)/;
const COUPLING_RESIDUAL = /\|res\|\/sqrt\(nDOFS\) = (\S+)/;
const COUPLING_ACHIEVED = /CONVERGENCE WAS ACHIEVED|FSI non-linear iteration convergence achieved/;
const RATIO = /(?<!expected |exp\.)ratio = *([^\s;,]+)/i;
const TOLERANCE = /(?:expected |exp\.)ratio = *([^\s;,]+)/i;
const ACHIEVED = /Convergence achieved (?:after|in) +(\d+)|CONVERGENCE IS ACHIEVED/;
const FAILED =
  /max iterations (?:\( *(\d+) *\) )?exceeded|Convergence not achieved after|CONVERGENCE WAS NOT ACHIEVED|maximum iterations \d+ reached|did not converge for step/i;
const ERROR = /^\w*(?:Error|Exception): |Segmentation fault/;

function finiteOrNull(text: string | undefined): number | null {
  return Number.isFinite(Number(text)) ? Number(text) : null;
}

/** "RESIDUAL" of "RESIDUAL CRITERION:  :: [ Obtained ". */
function criterionName(lead: string): string {
  const [name] = lead.trim().split(/:| CRITERION/, 1);
  return name.trim() || 'Ratio';
}

/** What the lines of one step add up to. */
class StepLines {
  time: number | null = null;
  private readonly ratios: number[] = [];
  /** By the text before its ratio: each criterion's checks, and whether the last one met it. */
  private readonly criteria = new Map<string, LoggedCriterion & { isMet: boolean }>();
  private latest = { isMet: false };
  private iterations = 0;
  private couplingIterations = 0;
  private readonly couplingResiduals: number[] = [];
  private isAchieved = false;
  private isCouplingAchieved = false;
  private hasFailed = false;

  constructor(private readonly step: number) {}

  add(line: string): void {
    let match;
    if ((match = FAILED.exec(line))) {
      this.hasFailed = true;
      this.iterations = Number(match[1] ?? this.iterations);
    } else if (COUPLING_ACHIEVED.test(line)) {
      this.isCouplingAchieved = true;
    } else if ((match = COUPLING_ITERATION.exec(line))) {
      this.couplingIterations = Number(match[1]);
      if ((match = COUPLING_RESIDUAL.exec(line))) this.couplingResiduals.push(Number(match[1]));
    } else if ((match = ACHIEVED.exec(line))) {
      this.isAchieved = true;
      this.iterations = Number(match[1] ?? this.iterations);
    } else if ((match = RATIO.exec(line))) {
      const lead = line.slice(0, match.index);
      const ratios = this.criteria.get(lead)?.ratios ?? [];
      ratios.push(finiteOrNull(match[1]));
      const tolerance = finiteOrNull(TOLERANCE.exec(line)?.[1]);
      const criterion = { name: criterionName(lead), ratios, tolerance, isMet: false };
      this.criteria.set(lead, criterion);
      this.latest = criterion;
      this.ratios.push(Number(match[1]));
    } else if (line.includes('Convergence is achieved')) {
      this.latest.isMet = true;
    }
  }

  summarize(): LoggedStep {
    const criteria = [...this.criteria.values()];
    const isCoupled = this.couplingIterations > 0;
    const areAllMet = criteria.length > 0 && criteria.every(({ isMet }) => isMet);
    const hasConverged = isCoupled ? this.isCouplingAchieved : this.isAchieved || areAllMet;
    const checks = criteria.reduce((most, { ratios }) => Math.max(most, ratios.length), 0);
    return {
      step: this.step,
      time: this.time,
      iterations: this.couplingIterations || this.iterations || checks,
      residual_ratios: isCoupled ? this.couplingResiduals : this.ratios,
      criteria: isCoupled
        ? [{ name: 'Coupling', ratios: this.couplingResiduals, tolerance: null }]
        : criteria.map(({ name, ratios, tolerance }) => ({ name, ratios, tolerance })),
      converged: this.hasFailed ? false : hasConverged || null,
    };
  }
}

/** The steps and errors that a Kratos log tells of. */
export async function readConvergenceLog({ file }: { file: string }) {
  const steps: StepLines[] = [];
  const errors: string[] = [];
  let isCoSimulation = false;
  for await (const raw of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
    const line = stripVTControlCharacters(raw.slice(0, 1000));
    const coupled = COUPLED_STEP.exec(line);
    // The solvers of a CoSimulation print steps of their own.
    isCoSimulation ||= coupled !== null;
    const step = isCoSimulation ? coupled?.[2] : STEP.exec(line)?.[1];
    const time = isCoSimulation ? coupled?.[1] : TIME.exec(line)?.[1];
    if (step !== undefined) steps.push(new StepLines(Number(step)));
    const current = steps.at(-1);
    if (current && time !== undefined) current.time ??= Number(time);
    current?.add(line);
    if (ERROR.test(line) && errors.length < MAX_ERRORS) errors.push(line.trim().slice(0, 300));
  }
  return { steps: steps.map((lines) => lines.summarize()), errors };
}

export const logTasks = { readConvergenceLog };
export type LogTasks = typeof logTasks;
