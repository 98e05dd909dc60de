import { existsSync, readdirSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { WorkbenchError } from '../../platform/errors';
import { readMdpa } from '../formats/mdpa/read';

/** Two squares side by side. The nodes are on lines 4 to 9, and the elements on 12 and 13. */
export const STRIP = `Begin Properties 1
End Properties
Begin Nodes
1 0 0 0
2 0.5 0 0
3 1 0 0
4 0 0.5 0
5 0.5 0.5 0
6 1 0.5 0
End Nodes
Begin Elements SmallDisplacementElement2D4N
1 1 1 2 5 4
2 1 2 3 6 5
End Elements
Begin Conditions LineLoadCondition2D2N
1 1 3 6
End Conditions
Begin SubModelPart tip
Begin SubModelPartNodes
3
6
End SubModelPartNodes
Begin SubModelPartConditions
1
End SubModelPartConditions
End SubModelPart
`;

/** Every block of the grammar, in a form that Kratos reads too. */
export const ABAQUS_BLOCK = `*Part, name=block
*Node, nset=all
1, 0., 0., 0.
2, 1., 0., 0.
3, 0., 1., 0.
4, 0., 0., 1.
5, 1., 1., 1.
*Element, type=C3D4,
elset=body
1, 1, 2, 3, 4
2, 2, 3,
4, 5
*Nset, nset=base, generate
1, 3, 1
*End Part
*Instance, name=one, part=block
*End Instance
*Nset, nset=inner, elset=one.body
*Elset, elset=first, instance=one
1
*Surface, name=top
first, S1
`;

export const EVERY_BLOCK = `Begin ModelPartData
  DELTA_TIME 0.1
  IS_RESTARTED false
  VOLUME_ACCELERATION [3] (0, -9.81, -0.0)
End ModelPartData
Begin Table 7 TIME TEMPERATURE
  0 20
  1.5 1e2
End Table
Begin Properties 1
  DENSITY 7850
  IDENTIFIER steel
  INITIAL_STRAIN_VECTOR [2] (1,
    2)
  LOCAL_INERTIA_TENSOR [2,2] ((1,2), (3,4))
  Begin Table TEMPERATURE YOUNG_MODULUS
    20 2.1e11
  End Table
End Properties
Begin Nodes
  10 0 0 0
  20 0.30000000000000004 -0 5e-324
End Nodes
Begin Nodes
  2000000000 0 1 0
  5 1 1 0
End Nodes
Begin Geometries Line2D2
  3 10 20
End Geometries
Begin Elements Element2D3N
  9 1 10 20 2000000000
End Elements
Begin Elements Element2D3N
  4 1 20 5 2000000000
End Elements
Begin Conditions LineCondition2D2N
  1 1 20 5
End Conditions
Begin Constraints LinearMasterSlaveConstraint DISPLACEMENT_X
  1 0.5 [0.25, 0.75] 5 10 20
End Constraints
Begin NodalData TEMPERATURE
  10 1 293.15
  5 0 1e-3
End NodalData
Begin NodalData DISPLACEMENT
  20 0 [3] (1,2,3)
End NodalData
Begin NodalData BOUNDARY
  10
  20
End NodalData
Begin ElementalData INITIAL_STRAIN_VECTOR
  9 [2](1, 2)
  4 [3] (3,4,5)
End ElementalData
Begin ElementalData LOCAL_INERTIA_TENSOR
  4 [2,3] ((1,2,3),(4,5,6))
End ElementalData
Begin ConditionalData IS_RESTARTED
  1 1
End ConditionalData
Begin Mesh 1
  Begin MeshData
    DENSITY 2
  End MeshData
  Begin MeshNodes
    5
  End MeshNodes
  Begin MeshElements
    4
  End MeshElements
  Begin MeshConditions
    1
  End MeshConditions
End Mesh
Begin SubModelPart outer
  Begin SubModelPartData
    PRESSURE 3
  End SubModelPartData
  Begin SubModelPartTables
    7
  End SubModelPartTables
  Begin SubModelPartProperties
    1
  End SubModelPartProperties
  Begin SubModelPartNodes
    20
  End SubModelPartNodes
  Begin SubModelPartNodes
    10
  End SubModelPartNodes
  Begin SubModelPartGeometries
    3
  End SubModelPartGeometries
  Begin SubModelPartConstraints
    1
  End SubModelPartConstraints
  Begin SubModelPart inner
    Begin SubModelPartNodes
      5
      20
    End SubModelPartNodes
    Begin SubModelPartElements
      4
    End SubModelPartElements
    Begin SubModelPartConditions
      1
    End SubModelPartConditions
  End SubModelPart
End SubModelPart
Begin CommunicatorData
  NEIGHBOURS_INDICES [1] (-1)
  NUMBER_OF_COLORS 1
  Begin LocalNodes 0
    10
  End LocalNodes
  Begin GhostNodes 1
    5
  End GhostNodes
End CommunicatorData
`;

export const parseMesh = (text: string | Buffer) => readMdpa(Buffer.from(text), 'a.mdpa').mesh;

/** The error with which the work is refused. Anything else, a success too, fails the test. */
export function refusalOf(work: () => unknown): WorkbenchError {
  try {
    work();
  } catch (error) {
    if (error instanceof WorkbenchError) return error;
    throw error;
  }
  throw new Error('It was not refused.');
}

/** A folder with the given files, removed after the test. */
export async function scratchFolder(files: Record<string, string | Buffer> = {}): Promise<string> {
  const folder = await mkdtemp(path.join(tmpdir(), 'workbench-mesh-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), content);
  }
  return folder;
}

/** Third-party meshes that lie beside the checkout, if they do. */
export function sharedMeshes(subfolder: string): string[] {
  const folder = path.resolve('../shared', subfolder);
  const names = existsSync(folder)
    ? readdirSync(folder, { recursive: true, encoding: 'utf8' })
    : [];
  return names.filter((name) => name.endsWith('.mdpa')).map((name) => path.join(folder, name));
}
