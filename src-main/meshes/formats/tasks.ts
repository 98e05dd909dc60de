import path from 'node:path';
import { readMdpa } from '../../mesh/formats/mdpa/read';
import { cellCount } from '../../mesh/import/labelled-cells';
import { UNIT_REMINDER } from '../../mesh/import/placement';
import { prepareMesh, topDimension, type PrepareOptions } from '../../mesh/import/prepare';
import { prepareMdpa } from '../../mesh/import/prepare-mdpa';
import { boundsOf } from '../../mesh/query/bounds';
import { partsByPath } from '../../mesh/query/parts';
import type { RawMesh } from '../../mesh/raw-mesh';
import { reportTaskProgress } from '../../platform/compute-process';
import { WorkbenchError } from '../../platform/errors';
import { readBounded } from '../file-cache';
import { saveMesh, type Destination } from '../mesh-files';
import type { MeshProblem } from '../problem-schema';
import type { MeshPreview } from '../store/schema';
import { findProblems } from '../validation';
import { exportMesh } from './export-task';
import type { MeshFormat } from './file-formats';
import { checkForeignFile, readRawMesh, type MeshSource } from './read-source';

/** Other faults leave a mesh that the editing tools can mend. */
function refuseUnusable(problems: MeshProblem[]): void {
  const fatal = problems.find(({ code }) => code === 'not_planar' || code === 'no_nodes');
  if (!fatal) return;
  const { message, hint, file, line } = fatal;
  throw new WorkbenchError('InvalidMesh', message, { hint, details: { file, line } });
}

/** What its author may take for a part of the body, and is none. */
function missingStiffness({ blocks, unmeshed = [] }: RawMesh, format: MeshFormat): string[] {
  if (unmeshed.length > 0) {
    return [
      `The file has no cells of ${unmeshed.slice(0, 10).join(', ')}. Gmsh saves only what is in a physical group, once there is any.`,
    ];
  }
  const dim = topDimension(blocks);
  const hasLower = blocks.some(({ cell, ids }) => ids !== undefined && cell.dimension < dim);
  if (!hasLower || (format !== 'abaqus' && format !== 'nastran')) return [];
  return [
    `Its elements of less than ${dim} dimensions become conditions, which have no stiffness.`,
  ];
}

function prepareSource(source: MeshSource, options: PrepareOptions) {
  const { file, name, format } = source;
  if (format === 'mdpa') {
    const read = readMdpa(readBounded(file), name);
    // New types would hide that the old ones gave the cells another shape.
    if (options.physics || options.element_name) refuseUnusable(findProblems(read, name));
    return { ...prepareMdpa(read, options), lines: read.lines };
  }
  const raw = readRawMesh(source);
  if (raw.blocks.length === 0) {
    throw new WorkbenchError('InvalidMesh', `${name}: the file holds no cells.`, {
      hint: 'Mesh the geometry before saving it, and check that the file is not cut short.',
    });
  }
  reportTaskProgress('Checking and repairing the cells');
  const prepared = prepareMesh(raw, options);
  prepared.notes.push(...missingStiffness(raw, format));
  if (!options.length_unit) prepared.notes.push(UNIT_REMINDER);
  return prepared;
}

function contentOf(source: MeshSource) {
  if (source.format === 'mdpa') {
    const { mesh } = readMdpa(readBounded(source.file), source.name);
    const blocks = mesh.elements.length > 0 ? mesh.elements : mesh.geometries;
    return { nodes: mesh.nodes, blocks, groups: partsByPath(mesh.parts).map(([name]) => name) };
  }
  const { nodes, blocks, nodeSets } = readRawMesh(source);
  const groups = new Set([...blocks.flatMap((block) => block.groups), ...nodeSets.keys()]);
  return { nodes, blocks, groups: [...groups] };
}

interface ImportRequest {
  source: MeshSource;
  options: PrepareOptions;
  destination: Destination;
}

export const formatTasks = {
  exportMesh,

  async checkForeignFile(source: MeshSource) {
    checkForeignFile(source);
  },

  /** Its notes and problems name the source, which is the file that the user knows. */
  async importMesh({ source, options, destination }: ImportRequest) {
    const { name, format } = source;
    const prepared = prepareSource(source, options);
    const result = { format, ...prepared.result };
    const notes = prepared.notes.map(
      (note) => `${name}${/^line \d/.test(note) ? ',' : ':'} ${note}`,
    );
    reportTaskProgress('Writing the mesh');
    const saved = await saveMesh({ ...prepared, result, notes }, { ...destination, file: name });
    refuseUnusable(saved.problems);
    return saved;
  },

  async previewMeshSource(source: MeshSource): Promise<MeshPreview> {
    const { nodes, blocks, groups } = contentOf(source);
    const dim = topDimension(blocks);
    const counts = blocks.map((block) => (block.cell.dimension === dim ? cellCount(block) : 0));
    return {
      name: path.basename(source.name),
      kind: 'mesh',
      format: source.format,
      dim,
      bounding_box: boundsOf(nodes.coordinates),
      declared_unit: null,
      nodes: nodes.coordinates.length / 3,
      elements: counts.reduce((sum, count) => sum + count, 0),
      groups,
      cad: null,
    };
  },
};

export type FormatTasks = typeof formatTasks;
