import path from 'node:path';
import { expect } from 'vitest';
import { writeCad } from './cad';
import { emptyCase } from './condition-cases';
import { eventually } from './service';

const STEEL = {
  young_modulus: 2e11,
  poisson_ratio: 0.3,
  thickness: 1,
  constitutive_law: 'LinearElasticPlaneStress2DLaw',
};

export async function studyMeshes(agent, { case_dir }, levels, responses) {
  const specification = { kind: 'mesh', ...levels };
  const { study_id } = await agent.call('study_start', { case_dir, specification, responses });
  const results = await eventually(async () => {
    const found = await agent.call('study_results', { study_id });
    return found.state !== 'running' && found;
  }, 200);
  expect(results.state, JSON.stringify(results.variants.at(-1).responses)).toBe('succeeded');
  const valuesOf = (name) => results.variants.map(({ responses }) => responses[name].value);
  return { ...results, valuesOf };
}

/** A plane-stress case with no conditions, on a mesh from Gmsh. */
export async function plateFromCad(agent, geometry) {
  const grid = { size: [1, 1], divisions: [1, 1] };
  const model = await emptyCase(agent, 'structural_static', grid, { overrides: STEEL });
  const { script, ...options } = geometry;
  const cad_file = script && (await writeCad(path.join(model.case_dir, 'plate.brep'), script));
  await agent.call('mesh_generate_gmsh', {
    output: model.meshFile,
    overwrite: true,
    dim: 2,
    physics: 'structural',
    length_unit: 'm',
    ...(cad_file ? { kind: 'file', cad_file } : { kind: 'polygon' }),
    ...options,
  });
  return model;
}
