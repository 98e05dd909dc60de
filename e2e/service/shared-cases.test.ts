import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { useService } from '../support/fixtures';
import {
  expectReferenceValue,
  SHARED_CASES,
  SHARED_CASES_FOLDER,
} from '../support/reference-cases';
import { eventually } from '../support/service';
import { slowIf } from '../support/slow';

const workbench = useService();

// The window's tests take the slower ones.
const QUICK = SHARED_CASES.filter(({ folder }) => !/catenoid|contact/.test(folder));
// In `npm test`, the window runs the other short ones.
const tagOf = ({ unconverged, eigenvalues }) => slowIf(!unconverged && !eigenvalues);

describe.runIf(existsSync(SHARED_CASES_FOLDER))("other people's cases, unchanged", () => {
  const rows = QUICK.map((one) => [one.folder, one.parametersFile ?? '', tagOf(one), one]);

  test.each(rows)('%s %s%s', async (_folder, _file, _tag, reference) => {
    const { agent } = workbench;
    const case_dir = path.join(SHARED_CASES_FOLDER, reference.folder);
    const filesBefore = readdirSync(case_dir);
    const parameters_file = reference.parametersFile;
    const description = await agent.call('case_describe', { case_dir, parameters_file });
    expect(description.problems.filter(({ severity }) => severity === 'error')).toEqual([]);

    const { job_id } = await agent.call('run_simulation', {
      case_dir,
      parameters_file,
      isolate: true,
    });
    if (reference.long) {
      await eventually(async () => {
        const { progress, outcome } = await agent.call('job_status', { job_id, wait_seconds: 0.5 });
        return outcome || progress.current_step > reference.step;
      }, 100);
      await agent.call('job_cancel', { job_id });
    }
    const status = await agent.call('job_status', { job_id, wait_seconds: 100 });

    expect(status.state, status.log_tail).toBe(reference.long ? 'cancelled' : 'succeeded');
    expect(status.unconverged_steps).toEqual(reference.unconverged ?? []);
    await expectReferenceValue(agent, job_id, reference);
    expect(readdirSync(case_dir)).toEqual(filesBefore);
  });
});
