import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { damaged, withOddValue } from '../../src-main/mesh/testing/damage';
import { useService } from '../support/fixtures';
import { buildCantilever } from '../support/reference-cases';
import { tempFolder } from '../support/service';

const workbench = useService();

const TRIANGLES = `Begin Properties 1
End Properties
Begin Nodes
1 0 0 0
2 1 0 0
3 1 1 0
4 0 1 1
End Nodes
Begin Elements Element3D3N
1 1 1 2 3
2 1 1 3 4
End Elements
`;

/** A refusal for the input's sake is fine. A fault of the workbench's own is not. */
async function expectAnswer(tool, args, input) {
  const { isError, structuredContent } = await workbench.agent.reply(tool, args);
  const fault = isError && structuredContent.status >= 500 && structuredContent.error.message;
  expect.soft(fault, `${tool} on ${input}`).toBe(false);
}

function roundTripFiles(extension) {
  const folder = tempFolder();
  return ['a.mdpa', `a.${extension}`, 'b.mdpa'].map((name) => path.join(folder, name));
}

test.each([
  ['ProjectParameters.json', 150],
  ['Materials.json', 50],
  ['workbench.json', 50],
])('a case with a damaged %s is described or refused', async (name, numRuns) => {
  const { agent } = workbench;
  const case_dir = await buildCantilever(agent);
  await agent.call('case_declare', {
    case_dir,
    inputs: { modulus: { kind: 'material', variable: 'YOUNG_MODULUS' } },
    outputs: { tip: { kind: 'point', variable: 'DISPLACEMENT_Y', point: [1, 0] } },
  });
  const file = path.join(case_dir, name);
  const whole = readFileSync(file);
  const texts = fc.oneof(damaged([whole]), {
    weight: 5,
    arbitrary: withOddValue([parse(`${whole}`)]),
  });
  for (const [index, text] of fc.sample(texts, { seed: 4, numRuns }).entries()) {
    writeFileSync(file, text);
    for (const tool of ['case_describe', 'case_conditions', 'validate_case']) {
      await expectAnswer(tool, { case_dir }, `sample ${index}`);
    }
  }
});

test.each(['stl', 'obj', 'off', 'ply', 'mesh', 'bdf', 'vol', 'dat', 'npz'])(
  'a damaged .%s file is imported or refused',
  async (extension) => {
    const { agent } = workbench;
    const [mesh, file, output] = roundTripFiles(extension);
    writeFileSync(mesh, TRIANGLES);
    await agent.call('mesh_export', { path: mesh, output: file });
    const whole = readFileSync(file);
    const cuts = [0.2, 0.6, 0.9].map((share) => whole.subarray(0, share * whole.length));
    const samples = fc.sample(damaged([whole]), { seed: 5, numRuns: 3 });
    for (const [index, bytes] of [...cuts, ...samples].entries()) {
      writeFileSync(file, bytes);
      await expectAnswer(
        'mesh_import',
        { source: file, output, overwrite: true },
        `sample ${index}`,
      );
    }
  },
);

test.each(['post', 'vol', 'meshb', 'mesh', 'avs'])(
  'a .%s file that is cut among its cells is refused',
  async (extension) => {
    const { agent } = workbench;
    const [mesh, file, output] = roundTripFiles(extension);
    const grid = { kind: 'rectangle', size: [1, 1], divisions: [10, 10], triangles: true };
    await agent.call('mdpa_create_structured_mesh', { path: mesh, ...grid });
    await agent.call('mesh_export', { path: mesh, output: file });
    const whole = readFileSync(file);
    await agent.call('mesh_import', { source: file, output });
    writeFileSync(file, whole.subarray(0, whole.indexOf('\n', 0.7 * whole.length) + 1));
    const error = await agent.refusal('mesh_import', { source: file, output, overwrite: true });
    expect(error.message).toContain(`a.${extension}`);
  },
);
