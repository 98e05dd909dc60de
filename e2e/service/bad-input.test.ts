import { copyFileSync, existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe, runToEnd, useService } from '../support/fixtures';
import { copyCase, SHARED } from '../support/service';

const workbench = useService();
const [CASES, MESHES] = ['cases', 'meshes'].map((name) => path.join(SHARED, 'bad-input', name));
const validate = (case_dir, more) => workbench.agent.call('validate_case', { case_dir, ...more });

// The list that names the fault, and what its sentence holds. Null is clean.
const CASE_ROWS = {
  cantilever: null,
  'thermal-bar': null,
  cavity: null,
  'comments-and-bom': null,
  'nonlinear-not-converging': null,
  'trailing-comma': ['issues', /line 8: a comma/],
  'solver-key-misspelt': ['issues', /\/max_iterations: .*Did you mean max_iteration\?/],
  'process-key-misspelt': ['issues', /\/modulos: .*Did you mean modulus\?/],
  'part-name-misspelt': ['issues', /Structure\.Clamp.*Did you mean Structure\.clamp\?/],
  'echo-level-missing': ['issues', /problem_data needs echo_level/],
  'pardiso-solver': ['issues', /pardiso_lu is not in this build.*sparse_lu/],
  'unknown-law': ['issues', /LinearElasticPlaneStrainLaw.*LinearElasticPlaneStrain2DLaw/],
  '3d-law-on-2d-elements': [
    'issues',
    /LinearElastic3DLaw/,
    /beam/,
    /plane ?strain/i,
    /plane ?stress/i,
  ],
  'young-modulus-missing': ['issues', /YOUNG_MODULUS/, /beam/],
  'modulus-in-gpa': ['warnings', /YOUNG_MODULUS/, /GPa/, /2\.1e\+?11/],
  'load-on-plain-condition': ['issues', /tip/, /LineLoadCondition2D2N/],
  'point-load-without-conditions': ['issues', /tip/, /PointLoadCondition2D1N/],
  'no-supports': ['issues', /support/, /rigid/],
  'one-rigid-mode': ['issues', /translation in y/i],
  'stress-in-element-data': ['warnings', /VON_MISES_STRESS/, /gauss_point_variables_in_elements/],
  'output-path-is-case-folder': ['issues', /erase output_path/],
  'stationary-with-transient-element': ['issues', /LaplacianElement/],
  'cavity-without-pressure-reference': ['issues', /closed/, /PRESSURE/],
};

const MESH_ROWS = {
  cantilever: null,
  'comments-touching-tokens': null,
  'joined-rows': null,
  'geometries-and-constraints': null,
  'nested-parts': null,
  'decimal-comma': ['issues', /line 6/, /0,25/],
  'short-row': ['issues', /line 19/, /element 2/i],
  truncated: ['issues', /Elements/, /line 17/],
  'repeated-node-id': ['issues', /node 7/i, /11/, /15/],
  'repeated-element-block': ['issues', /17/, /24/],
  'undefined-node': ['issues', /line 20/, /node 19/],
  'unused-node': ['warnings', /node 11/],
  'clockwise-element': ['issues', /line 19: element 2 is inverted/, /\(elements 2\)/],
  'tetrahedra-named-2d': ['issues', /Element3D4N/],
  'condition-without-parent': ['issues', /condition 1 lies on no element/, /\(conditions 1\)/],
  'meshio-export': ['issues', /Quadrilateral2D4 is a geometry/],
  empty: ['issues', /empty/],
  'fortran-exponents': ['issues', /line 5/],
  'bom-crlf-tabs': ['issues', /BOM/],
};

function expectRow(report, row) {
  const [list, ...patterns] = row ?? [];
  expect(report.valid, report.issues.join('\n')).toBe(list !== 'issues');
  if (!row) return;
  const matching = report[list].filter((text) => patterns.every((pattern) => pattern.test(text)));
  expect(matching, report[list].join('\n')).not.toEqual([]);
}

describe.runIf(existsSync(CASES))('bad input', () => {
  test('every case has a row', () => {
    const folders = readdirSync(CASES).filter((name) => name !== 'README.md');
    expect(folders.sort()).toEqual(Object.keys(CASE_ROWS).sort());
  });

  test.each(Object.entries(CASE_ROWS))('the case %s', async (name, row) => {
    const case_dir = copyCase(path.join(CASES, name));
    const files = readdirSync(case_dir);
    const report = await validate(case_dir);

    expectRow(report, row);
    expect(readdirSync(case_dir)).toEqual(files);
    for (const { type, file, line, pointer } of report.problems) {
      expect([typeof file, typeof line], type).toEqual(['string', 'number']);
      if (type !== 'InvalidJson') expect(pointer, type).toBeTypeOf('string');
    }
    if (report.valid) return;
    const refusal = await workbench.agent.refusal('run_simulation', { case_dir });
    expect(refusal.details.problems).toHaveLength(report.issues.length);
  });

  test.each(Object.entries(MESH_ROWS))('a case on the mesh %s', async (name, row) => {
    const case_dir = copyCase(path.join(CASES, 'cantilever'));
    copyFileSync(path.join(MESHES, `${name}.mdpa`), path.join(case_dir, 'mesh.mdpa'));
    expectRow(await validate(case_dir), row);
  });

  test.each([
    'solver-key-misspelt',
    'process-key-misspelt',
    'part-name-misspelt',
    'echo-level-missing',
    'pardiso-solver',
    'unknown-law',
  ])('the fix of %s gives the right answer', async (name) => {
    const { agent } = workbench;
    const case_dir = copyCase(path.join(CASES, name));
    const [problem] = (await validate(case_dir)).problems;
    await agent.call('project_apply_edits', { edits: problem.fixes[0].edits });

    const job = await runToEnd(agent, case_dir);
    expect(await probe(agent, job, 'DISPLACEMENT_Y', [1, 0, 0])).toBeCloseTo(-2.5312e-4, 8);
  });

  test.each(['beam-eigenvalues', 'tensile-test', 'fsi-cavity'])(
    'the errors of the old case %s are all that upgrade_case mends',
    async (name) => {
      const case_dir = copyCase(path.join(SHARED, 'outdated-cases', name));
      const errors = (await validate(case_dir)).problems.filter(
        ({ severity }) => severity === 'error',
      );
      expect(new Set(errors.map(({ type }) => type))).toEqual(new Set(['OutdatedSetting']));
      await workbench.agent.call('upgrade_case', { case_dir });
      expect((await validate(case_dir)).issues).toEqual([]);
    },
  );
});
