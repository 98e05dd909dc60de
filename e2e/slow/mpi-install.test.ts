import { expect, onTestFinished, test } from 'vitest';
import { probe, runToEnd } from '../support/fixtures';
import { buildMpiCantilever } from '../support/mpi-case';
import { CANTILEVER_TIP } from '../support/reference-cases';
import { connectAgent, eventually, startService } from '../support/service';

test('a missing MPI is named, and kratos_install adds it', { timeout: 900_000 }, async () => {
  const service = await startService({ env: { KRATOS_WORKBENCH_PYTHON: '' } });
  const agent = await connectAgent(service.home);
  onTestFinished(() => agent.close().then(() => service.stop()));
  const install = (request) =>
    eventually(async () => {
      const reply = await agent.call('kratos_install', { ...request, wait_seconds: 300 });
      return reply.check;
    }, 800);
  expect((await install({})).mpi).toMatchObject({ kratos_mpi_module: false, metis: false });
  const case_dir = await buildMpiCantilever(agent);
  expect(await agent.refusal('run_simulation', { case_dir, mpi_ranks: 2 })).toMatchObject({
    type: 'MpiUnavailable',
    hint: expect.stringContaining('kratos_install(mpi: true)'),
  });

  expect((await install({ mpi: true })).mpi).toMatchObject({
    kratos_mpi_module: true,
    metis: true,
  });

  const job = await runToEnd(agent, case_dir, { mpi_ranks: 2 });
  const tip = await probe(agent, job, 'DISPLACEMENT_Y', CANTILEVER_TIP.point);
  expect(tip).toBeCloseTo(CANTILEVER_TIP.deflection, 7);
});
