import { polygonLoops, type Point } from '../../mesh/generate/outline';
import { meshFiles } from '../mesh-files';
import { convertMeshCells, readCadRecipe, saveProjectedCells } from './convert-tasks';
import { listCadFaces } from './faces';
import { saveCadModel } from './model-tasks';
import { requireOrigin, type Geometry } from './recipe';
import { listCadPoints, planCadRemesh, saveCadRemesh } from './remesh-tasks';
import { findCadCopy, identifyCad } from './sources';

export const cadTasks = {
  identifyCad,
  findCadCopy,
  saveCadModel,
  listCadPoints,
  planCadRemesh,
  saveCadRemesh,
  convertMeshCells,
  saveProjectedCells,
  readCadRecipe,

  checkCadPolygon({ vertices, holes }: { vertices: Point[]; holes: Point[][] }): Geometry {
    return { kind: 'polygon', loops: polygonLoops(vertices, holes) };
  },

  async listCadFaces({ file }: { file: string }) {
    const { mesh } = await meshFiles.read(file);
    return listCadFaces(mesh, requireOrigin(mesh, file));
  },
};

export type CadTasks = typeof cadTasks;
