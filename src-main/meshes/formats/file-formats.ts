import path from 'node:path';
import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';

/** By meshio's names for the formats. Left out are those it reads in part, or from further files. */
const EXTENSIONS = {
  mdpa: ['.mdpa'],
  gmsh: ['.msh'],
  vtk: ['.vtk'],
  vtu: ['.vtu'],
  abaqus: ['.inp'],
  npz: ['.npz'],
  nastran: ['.bdf', '.nas', '.fem'],
  med: ['.med'],
  stl: ['.stl'],
  obj: ['.obj'],
  off: ['.off'],
  ply: ['.ply'],
  medit: ['.mesh', '.meshb'],
  xdmf: ['.xdmf', '.xmf'],
  exodus: ['.e', '.exo', '.ex2'],
  su2: ['.su2'],
  netgen: ['.vol'],
  flac3d: ['.f3grid'],
  avsucd: ['.avs'],
  permas: ['.post', '.dato'],
  tecplot: ['.dat', '.tec'],
  ugrid: ['.ugrid'],
  h5m: ['.h5m'],
  ansys: [],
} satisfies Record<string, string[]>;

export type MeshFormat = keyof typeof EXTENSIONS;

const FORMATS = Object.keys(EXTENSIONS) as MeshFormat[];

export const MESH_EXTENSIONS: string[] = Object.values(EXTENSIONS).flat();

export function formatOf(file: string, named?: string | null): MeshFormat {
  const extension = path.extname(file).toLowerCase();
  const format = FORMATS.find((one) =>
    named ? one === named : EXTENSIONS[one].some((known) => known === extension),
  );
  if (format) return format;
  const problem = named
    ? `There is no mesh format "${named}".`
    : `The extension of ${path.basename(file)} tells no mesh format.`;
  throw new WorkbenchError('UnsupportedFormat', problem, {
    hint: named
      ? alternativesHint(named, FORMATS, 'formats')
      : `Use one of ${MESH_EXTENSIONS.join(' ')}. For CAD, use upload_mesh or mesh_generate_gmsh.`,
  });
}
