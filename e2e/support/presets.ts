import { expect } from 'vitest';

/** Runs a case to its end, and holds it to converge with nothing to warn of. */
export async function solveCleanly(agent, source, allowed = /^$/) {
  const job = await agent.call('run_simulation', { ...source, wait_seconds: 200 });
  expect(job.outcome, job.log_tail ?? job.summary).toBe('converged');
  expect(job.warnings.filter((warning) => !allowed.test(warning))).toEqual([]);
  return job;
}

/** What a preset's `probe` names: a value at a place, or a fact about a mode. */
export async function measure(agent, { job_id, case_dir }, probe) {
  if (!probe.mode) return (await agent.call('results_probe', { job_id, ...probe })).value;
  const { records } = await agent.call('results_list', { case_dir });
  return records.findLast(({ mode }) => mode === probe.mode)[probe.key];
}

export function expectWithin(value, exact, tolerance) {
  expect(Math.abs(value / exact - 1), `${value} against ${exact}`).toBeLessThan(tolerance);
}

/** Gives the report of a case that has no error, and no warning but those that `allowed` matches. */
export async function expectValid(agent, source, allowed = /^$/) {
  const report = await agent.call('validate_case', source);
  expect(report.issues).toEqual([]);
  expect(report.warnings.filter((warning) => !allowed.test(warning))).toEqual([]);
  return report;
}
