import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readGrid } from '../../src-main/mesh/formats/vtk/read';
import { probe, runToEnd, useService } from '../support/fixtures';
import { buildMpiCantilever } from '../support/mpi-case';
import { buildCantilever, CANTILEVER_TIP, editJson } from '../support/reference-cases';
import { readJson } from '../support/service';

const workbench = useService();

function writtenModel({ extra: { results_dir } }) {
  const named = (suffix) => readdirSync(results_dir).find((name) => name.endsWith(suffix));
  const file = path.join(results_dir, named('.vtu'));
  const facts = readJson(results_dir, named('.model'));
  // The order of conditions means nothing.
  for (const part of facts.parts) {
    part.conditions = part.conditions.flatMap(({ connectivity }) => connectivity).toSorted();
  }
  facts.parts.sort((a, b) => a.name.localeCompare(b.name));
  return { grid: readGrid(readFileSync(file), file), facts };
}

test('two ranks give the serial answer, as one model', async () => {
  const { agent } = workbench;
  // On a moved mesh Kratos takes the reactions from slightly other loads than it solved for.
  const unmoved = ({ solver_settings }) => (solver_settings.move_mesh_flag = false);
  const serial = await runToEnd(agent, editJson(await buildCantilever(agent), unmoved));
  const job = await runToEnd(agent, await buildMpiCantilever(agent), { mpi_ranks: 2 });
  expect(job).toMatchObject({ outcome: 'converged', warnings: [], extra: { mpi_ranks: 2 } });
  const { job_id } = job;

  const { events } = await agent.call('get_job_events', { job_id });
  expect(events.map(({ type }) => type).join()).toBe('started,step,result,result,finished');
  expect(events[0]).toMatchObject({ nodes: 105, elements: 80 });
  const tip = await probe(agent, job, 'DISPLACEMENT_Y', CANTILEVER_TIP.point);
  expect(tip).toBeCloseTo(CANTILEVER_TIP.deflection, 7);

  // Stresses and loads at the cut between the ranks are where a join would go wrong.
  const [whole, expected] = [job, serial].map(writtenModel);
  expect(whole.grid.cells).toEqual(expected.grid.cells);
  expect(whole.facts).toEqual(expected.facts);
  expect(whole.grid.fields.map(({ name }) => name)).toContain('NODAL_VON_MISES_STRESS');
  expected.grid.fields.forEach(({ name, values }, index) => {
    const found = whole.grid.fields[index].values;
    const error = Math.max(...values.map((value, at) => Math.abs(value - found[at])));
    expect(error, name).toBeLessThanOrEqual(1e-8 * Math.max(...values.map(Math.abs)));
  });

  const logOf = async (rank) => (await agent.call('job_logs', { job_id, rank })).log;
  expect(await logOf(0)).toMatch(/MPI world size: +2/);
  expect(await logOf(1)).toMatch(/threads: 1/);
  expect((await agent.refusal('job_logs', { job_id, rank: 2 })).hint).toMatch(/0 to 1/);
});

test('an exception on one rank ends the job, and is named', async () => {
  const { agent } = workbench;
  const case_dir = await buildMpiCantilever(agent);
  const source = `import KratosMultiphysics as Kratos
world = Kratos.ParallelEnvironment.GetDefaultDataCommunicator()
if world.Rank() == 1: raise ValueError("no luck")
world.Barrier()`;
  writeFileSync(path.join(case_dir, 'fail.py'), source);
  const job = await runToEnd(agent, case_dir, { mpi_ranks: 2, script: 'fail.py' });
  expect(job.error.message).toMatch(/^On rank 1: .*no luck/);
  const { log } = await agent.call('job_logs', { job_id: job.job_id, rank: 1 });
  expect(log).toMatch(/Traceback/);
});

const asMpi = ({ problem_data }) => (problem_data.parallel_type = 'MPI');

test.each([
  ['ranks for a serial case', () => {}, 2, 'ParallelTypeMismatch', /"MPI", or leave/],
  ['an MPI case with no ranks', asMpi, undefined, 'ParallelTypeMismatch', /mpi_ranks/],
  ["Kratos' own solver without Trilinos", asMpi, 2, 'TrilinosMissing', /KRATOS_ROOT/],
])('%s is refused, and leaves no job', async (_name, edit, mpi_ranks, type, hint) => {
  const { agent, service } = workbench;
  const case_dir = editJson(await buildCantilever(agent), edit);
  const jobs = () => readdirSync(path.join(service.home, 'jobs'));
  const before = jobs();
  const refusal = await agent.refusal('run_simulation', { case_dir, mpi_ranks });
  expect(refusal).toMatchObject({ type, hint: expect.stringMatching(hint) });
  expect(jobs()).toEqual(before);
});

test('the check tells what MPI there is', async () => {
  const { mpi } = await workbench.agent.call('kratos_check_installation');
  expect(mpi).toEqual({
    launcher: expect.stringMatching(/mpiexec\.gforker$/),
    kratos_mpi_module: true,
    trilinos: false,
    metis: true,
  });
});
