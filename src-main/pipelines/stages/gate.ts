import { WorkbenchError } from '../../platform/errors';
import { formatNumber } from '../../reports/markup';
import type { Check, StageOf } from '../definition';
import type { StageOutput, Verdict } from '../schema';
import { counted, type StageResult, type StageWork } from './work';

const MEASURE_NAMES = {
  value: 'value of ',
  abs: 'magnitude of ',
  extrapolated: 'extrapolated ',
  gci: 'GCI of ',
  observed_order: 'observed order of ',
};

type Reading = { value: number | null | undefined; variant?: number };

function describeLimit({ min, max, equals, rtol = 0, atol = 0 }: Check): string {
  const limits = [
    min !== undefined && `≥ ${formatNumber(min)}`,
    max !== undefined && `≤ ${formatNumber(max)}`,
    equals !== undefined &&
      `${formatNumber(equals)} ± ${formatNumber(atol + rtol * Math.abs(equals))}`,
  ];
  return limits.filter(Boolean).join(' and ');
}

/** Negative beyond a limit. */
function margin(value: number, check: Check): number {
  const { min = -Infinity, max = Infinity, equals, rtol = 0, atol = 0 } = check;
  const toEquals =
    equals === undefined ? Infinity : atol + rtol * Math.abs(equals) - Math.abs(value - equals);
  return Math.min(value - min, max - value, toEquals);
}

/** The numbers that a check is about, or the reason why none can be relied on. */
function readingsFor(check: Check, source: StageOutput | undefined): Reading[] | string {
  const { response, of, variant } = check;
  const { rows = [], convergence } = source ?? {};
  if (rows.some(({ outcome }) => outcome !== 'converged')) return 'A run did not converge.';
  const levels = convergence?.[response];
  if (levels?.verdict === 'diverging' || levels?.verdict === 'oscillating') return levels.message;
  if (of !== 'value' && of !== 'abs') {
    const value = levels?.[of] ?? null;
    return value === null ? (levels?.message ?? 'There is no mesh study.') : [{ value }];
  }
  const all = rows.map(({ values }, index) => {
    const value = values[response];
    return {
      value: value && of === 'abs' ? Math.abs(value) : value,
      variant: rows.length > 1 ? index : undefined,
    };
  });
  if (variant === 'all') return all;
  const chosen = all.at(variant === 'last' ? -1 : variant);
  return chosen ? [chosen] : `There is no variant ${variant} among ${all.length}.`;
}

export function judge(check: Check, source: StageOutput | undefined): Verdict {
  const subject = `${MEASURE_NAMES[check.of]}${check.response} in ${check.stage}`;
  const limit = describeLimit(check);
  const unknown = (reason: string) => ({ subject, limit, value: null, passed: false, reason });
  const readings = readingsFor(check, source);
  if (typeof readings === 'string') return unknown(readings);
  const known = readings.flatMap(({ value, variant }) =>
    typeof value === 'number' && Number.isFinite(value)
      ? { value, variant, margin: margin(value, check) }
      : [],
  );
  if (known.length === 0 || known.length < readings.length) {
    return unknown('A value is missing, or is not a finite number.');
  }
  const worst = known.reduce((least, next) => (next.margin < least.margin ? next : least));
  const where = worst.variant === undefined ? '' : `, variant ${worst.variant}`;
  return { subject: subject + where, limit, value: worst.value, passed: worst.margin >= 0 };
}

export function runGate({ stage, inputs }: StageWork<StageOf<'gate'>>): StageResult {
  const checks = stage.checks.map((check) => judge(check, inputs.get(check.stage)?.output));
  const failed = checks.filter(({ passed }) => !passed);
  const summary = `${checks.length - failed.length} of ${counted(checks.length, 'check')} passed.`;
  const output = { summary, warnings: [], checks };
  if (failed.length === 0) return { output };
  const { subject, limit, value, reason } = failed[0];
  const problem =
    value === null ? `is unknown. ${reason}` : `is ${formatNumber(value)}, but must be ${limit}.`;
  const failure = new WorkbenchError('GateFailed', `The ${subject} ${problem}`, {
    hint: `${summary} The stages that need this gate were not run.`,
  });
  return { output, failure };
}
