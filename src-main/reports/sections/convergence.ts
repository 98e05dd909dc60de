import { stepChart, type Point } from '../charts';
import { facts, formatCount, remark, table, together } from '../markup';
import type { Step } from '../run';
import type { Subject } from '../subject';

const LISTED_FAILURES = 20;

/** Steps are counted through, since each stage numbers its own from one. */
function pointsOf(steps: Step[], figure: 'iterations' | 'residual_norm'): Point[] {
  return steps
    .map((step, index) => ({ x: index + 1, y: step[figure] ?? 0, isFlagged: !step.converged }))
    .filter(({ y }) => y > 0);
}

export async function convergenceSection({ run }: Subject) {
  const steps = await run.steps();
  const last = steps.at(-1);
  if (!last) return remark('No step was solved.');
  const failures = steps.filter(({ converged }) => !converged);
  const iterations = pointsOf(steps, 'iterations');
  const residuals = pointsOf(steps, 'residual_norm');
  const key = failures.length > 0 ? '; red did not converge' : '';
  const rows = failures
    .slice(0, LISTED_FAILURES)
    .map((step) => [
      String(step.step),
      step.time,
      step.iterations,
      step.residual_norm,
      step.reason,
    ]);
  return together(
    facts({
      Steps: formatCount(steps.length),
      'Steps not converged': formatCount(failures.length),
      'Last time': last.time,
      'Most iterations in a step': iterations.reduce((most, { y }) => Math.max(most, y), 0) || null,
      'Last norm checked': last.residual_norm,
    }),
    iterations.length > 1 && stepChart(`Iterations in each step${key}`, iterations, false),
    residuals.length > 1 && stepChart(`Last norm checked in each step${key}`, residuals, true),
    steps.length === 1 && remark('One step was solved, so there is no history to plot.'),
    residuals.length > 0 &&
      remark(
        'The norm is that of the criterion that Kratos checked last: of the residual, or of the correction to the solution.',
      ),
    residuals.length === 0 && remark('The solver reported no residual.'),
    rows.length > 0 &&
      table(['Unconverged step', 'Time', 'Iterations', 'Last norm checked', 'Limited by'], rows),
    failures.length > rows.length && remark(`The first ${rows.length} are listed.`),
  );
}
