import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { CELL_TYPES } from '../../src-main/mesh/cell-types';
import { shapeOfName } from '../../src-main/mesh/entity-names';
import { conditionNameFor, elementNameFor } from '../../src-main/mesh/type-names';
import { askKratos } from '../../src-main/mesh/testing/kratos-script';
import { useService } from '../support/fixtures';
import { GMSH_SAMPLES, shapeOf, writeGmshSamples } from '../support/imported-meshes';
import { slowIf } from '../support/slow';

const workbench = useService();
const ENCODINGS = ['binary.msh', 'v2.msh', 'v2.binary.msh', 'parametric.msh', 'v2.parametric.msh'];
let folder;

async function importFile(name, options = {}) {
  const [source, output] = [path.join(folder, name), path.join(folder, `${name}.mdpa`)];
  const chosen = { physics: 'structural', length_unit: 'm', overwrite: true, ...options };
  return workbench.agent.call('mesh_import', { source, output, ...chosen });
}

const shapeAfterImport = async (name) => shapeOf((await importFile(name)).written_to);

beforeAll(async () => {
  folder = await writeGmshSamples(['msh', ...ENCODINGS, 'vtk', 'inp']);
  for (const name of GMSH_SAMPLES) expect((await importFile(`${name}.msh`)).issues).toEqual([]);
});

// A pressure all round gives a uniform strain, but only if every face points outward. The supports
// are at corners only.
const PATCH_TEST = `
from KratosMultiphysics.LinearSolversApplication import SparseLUSolver
# So stiff that a pressure's following the faces does not show.
E, NU, LOAD = 1e13, 0.25, 3.0
AXES = [Kratos.DISPLACEMENT_X, Kratos.DISPLACEMENT_Y, Kratos.DISPLACEMENT_Z]
REACTIONS = [Kratos.REACTION_X, Kratos.REACTION_Y, Kratos.REACTION_Z]

def error_of(name, dim):
    part = model.CreateModelPart(name)
    for variable in (Kratos.DISPLACEMENT, Kratos.REACTION, Kratos.VOLUME_ACCELERATION):
        part.AddNodalSolutionStepVariable(variable)
    part.ProcessInfo[Kratos.DOMAIN_SIZE] = max(dim, 2)
    Kratos.ModelPartIO(name + ".msh").ReadModelPart(part)
    part.SetBufferSize(2)
    material = part.GetProperties()[1]
    for variable, value in [(Kratos.YOUNG_MODULUS, E), (Kratos.POISSON_RATIO, NU), (Kratos.DENSITY, 1.0),
                            (Kratos.THICKNESS, 1.0), (Structural.CROSS_AREA, 1.0)]:
        material.SetValue(variable, value)
    if name in ("pyramid13", "pyramid14"):
        material.SetValue(Kratos.KratosGlobals.GetVariable("INTEGRATION_ORDER"), 3)
    laws = [Structural.TrussConstitutiveLaw, Structural.LinearElasticPlaneStress2DLaw, Structural.LinearElastic3DLaw]
    material.SetValue(Kratos.CONSTITUTIVE_LAW, laws[dim - 1]())
    for variable, reaction in zip(AXES, REACTIONS):
        Kratos.VariableUtils().AddDof(variable, reaction, part)
    for condition in part.GetSubModelPart("far" if dim == 1 else "skin").Conditions:
        if dim == 1: condition.SetValue(Structural.POINT_LOAD, [-LOAD, 0, 0])
        else: condition.SetValue(Kratos.POSITIVE_FACE_PRESSURE, LOAD if dim == 3 else -LOAD)
    strain = -LOAD * (1 - (dim - 1) * NU) / E
    for node in part.Nodes:
        place = [round(x, 9) for x in (node.X, node.Y, node.Z)]
        # Kratos' quadratic prism does not fit a load on its quadrilaterals, so those are held.
        is_held = name in ("prism15", "prism18") and any(x in (0, 1) for x in place[:2])
        for axis in range(3):
            if axis >= dim or is_held or (place[axis] == 0 and all(x in (0, 1) for x in place)):
                node.Fix(AXES[axis])
                node.SetSolutionStepValue(AXES[axis], strain * place[axis])
    part.CloneTimeStep(1.0)
    scheme = Kratos.ResidualBasedIncrementalUpdateStaticScheme()
    builder = Kratos.ResidualBasedBlockBuilderAndSolver(SparseLUSolver())
    Kratos.ResidualBasedLinearStrategy(part, scheme, builder, False, False, False, False).Solve()
    return max(abs(node.GetSolutionStepValue(AXES[axis]) / strain - x)
               for node in part.Nodes for axis, x in enumerate((node.X0, node.Y0, node.Z0)))

DIMENSIONS = {"line": 1, "triangle": 2, "quadrilateral": 2}
answer = {name: error_of(name, DIMENSIONS.get(name.rstrip("0123456789"), 3)) for name in NAMES}
`;

test('a distorted mesh from Gmsh passes the patch test in Kratos, for every cell type', async () => {
  const errors = await askKratos(folder, `NAMES = ${JSON.stringify(GMSH_SAMPLES)}${PATCH_TEST}`);
  expect(Object.keys(errors)).toEqual(GMSH_SAMPLES);
  expect(Object.entries(errors).filter(([, error]) => !(error < 1e-9))).toEqual([]);
});

test("the import tells of Kratos' flaws that the patch test has to avoid", async () => {
  expect((await importFile('prism15.msh')).warnings.join()).toMatch(/Load only the triangles/);
  expect((await importFile('pyramid13.msh')).warnings.join()).toMatch(/INTEGRATION_ORDER to 3/);
});

const REPRESENTATIVES = ['tetrahedron10', 'hexahedron20', 'prism15'];
const ROWS = GMSH_SAMPLES.map((name) => [name, slowIf(!REPRESENTATIVES.includes(name))]);

test.each(ROWS)('%s is the same in every file that Gmsh writes of it%s', async (name) => {
  const expected = shapeOf(path.join(folder, `${name}.msh.mdpa`));
  expect(expected.far.conditions.length).toBeGreaterThan(0);
  for (const encoding of ENCODINGS) {
    expect(await shapeAfterImport(`${name}.${encoding}`), encoding).toEqual(expected);
  }
  // The other formats lack these cells.
  if (/prism18|pyramid1/.test(name)) return;
  const { domain, body, far } = await shapeAfterImport(`${name}.inp`);
  expect({ domain, body }).toEqual({ domain: expected.domain, body: expected.body });
  if (!name.startsWith('line')) expect(far).toEqual(expected.far);
  expect((await shapeAfterImport(`${name}.vtk`)).domain).toEqual(expected.domain);
});

test.each(GMSH_SAMPLES)('%s comes back from our own exports with its parts', async (name) => {
  const original = path.join(folder, `${name}.msh.mdpa`);
  for (const extension of ['msh', 'vtu', 'vtk', 'inp']) {
    const output = path.join(folder, `${name}.out.${extension}`);
    await workbench.agent.call('mesh_export', { path: original, output });
    expect(await shapeAfterImport(path.basename(output)), extension).toEqual(shapeOf(original));
  }
});

test('Kratos registers every type that can be chosen, and each name tells its cell', async () => {
  const names = { elements: new Set(), conditions: new Set() };
  const cells = CELL_TYPES.filter(({ edges }) => edges.every(({ length }) => length <= 3));
  for (const physics of ['structural', 'thermal', 'fluid', 'generic']) {
    for (const [cell, space] of cells.flatMap((one) => [2, 3].map((each) => [one, each]))) {
      if (cell.dimension > space) continue;
      const chosen = { elements: elementNameFor(physics, cell, space) };
      if (cell.dimension < space) chosen.conditions = conditionNameFor(physics, cell, space);
      for (const [kind, name] of Object.entries(chosen)) {
        expect(shapeOfName(kind, name), name).toBe(cell);
        names[kind].add(name);
      }
    }
  }
  const registered = await askKratos(
    folder,
    `import KratosMultiphysics.ConvectionDiffusionApplication, KratosMultiphysics.FluidDynamicsApplication
import os
with open("kernel.txt", "w") as out:
    os.dup2(out.fileno(), 1)
    print(Kratos.Kernel(), flush=True)
answer = open("kernel.txt").read().split()`,
  );
  const all = [...names.elements, ...names.conditions];
  expect(all.filter((name) => !registered.includes(name))).toEqual([]);
});
