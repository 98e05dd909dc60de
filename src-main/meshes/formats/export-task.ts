import { writeFile } from 'node:fs/promises';
import { describeCell, type CellType } from '../../mesh/cell-types';
import { abaqusLines } from '../../mesh/formats/abaqus/write';
import { toExported, type ExportedMesh } from '../../mesh/formats/exported';
import { mshLines } from '../../mesh/formats/msh/write';
import { chunksOfLines } from '../../mesh/formats/text-chunks';
import { legacyVtkLines, vtuLines } from '../../mesh/formats/vtk/write';
import { topDimension } from '../../mesh/import/prepare';
import { ENTITY_KINDS, type Mesh } from '../../mesh/model';
import { WorkbenchError } from '../../platform/errors';
import { meshFiles } from '../mesh-files';
import { summarizeMesh } from '../summary';
import type { MeshFormat } from './file-formats';

const WRITERS: Partial<Record<MeshFormat, (mesh: ExportedMesh) => Iterable<string>>> = {
  gmsh: mshLines,
  vtk: legacyVtkLines,
  vtu: vtuLines,
  abaqus: abaqusLines,
};

/** meshio's other writers put quadratic nodes in the wrong order, or have no such cells. */
const QUADRATIC: MeshFormat[] = ['gmsh', 'vtk', 'vtu', 'abaqus', 'npz'];
const WITH_PARTS: MeshFormat[] = [...QUADRATIC, 'med', 'xdmf'];

export interface ExportRequest {
  source: string;
  /** Gets a .vtu for meshio to convert, if we have no writer for the format. */
  file: string;
  format: MeshFormat;
  linearize: boolean;
}

function lossesOf(mesh: Mesh, { parts, blocks }: ExportedMesh, format: MeshFormat): string[] {
  const left = Object.entries({
    constraints: mesh.constraints,
    geometries: mesh.elements.length > 0 ? mesh.geometries : [],
    tables: mesh.tables,
    'values of properties': mesh.properties.flatMap(({ entries }) => entries),
    'data blocks': [...mesh.nodalData, ...mesh.elementalData, ...mesh.conditionalData],
    'sub model parts': WITH_PARTS.includes(format) ? [] : parts,
  }).flatMap(([name, { length }]) => (length > 0 ? [name] : []));
  const notes = left.length > 0 ? [`The file holds none of the mesh's ${left.join(', ')}.`] : [];
  const pointed = parts.filter(({ loose }) => format === 'gmsh' && loose.length > 0);
  if (pointed.length > 0) {
    const names = pointed.map(({ name }) => name).join(', ');
    notes.push(`A physical group holds only cells, so the lone nodes of ${names} are points.`);
  }
  const dim = topDimension(blocks);
  if (
    blocks.some(({ cell, entity }) => entity < 2 && (entity === 0) !== (cell.dimension === dim))
  ) {
    notes.push(
      `An import would take the cells of dimension ${dim} as the elements, and no others.`,
    );
  }
  return notes;
}

export async function exportMesh({ source, file, format, linearize }: ExportRequest) {
  const { mesh, hasBom } = await meshFiles.read(source);
  const longestEdge = QUADRATIC.includes(format) ? 3 : 2;
  const keeps = ({ edges }: CellType) => edges.every(({ length }) => length <= longestEdge);
  const cells = new Set(ENTITY_KINDS.flatMap((kind) => mesh[kind].map(({ cell }) => cell)));
  const unfit = [...cells].filter((cell) => !keeps(cell)).map(describeCell);
  if (unfit.length > 0 && !linearize) {
    throw new WorkbenchError('UnsupportedFormat', `${format} cannot take a ${unfit[0]}.`, {
      hint: 'Set linearize_unsupported to keep only the corners, or export quadratic cells as .msh, .vtu or .inp.',
    });
  }
  const exported = toExported(mesh, keeps);
  if (exported.blocks.length === 0) {
    throw new WorkbenchError('InvalidMesh', `${source} has no cells.`, {
      hint: 'Export a mesh that has elements or conditions.',
    });
  }
  await writeFile(file, chunksOfLines((WRITERS[format] ?? vtuLines)(exported)));
  const warnings = [
    ...unfit.map((cell) => `Each ${cell} keeps only its corners; its other nodes are in no cell.`),
    ...lossesOf(mesh, exported, format),
  ];
  return { mesh: summarizeMesh(mesh, hasBom), warnings };
}
