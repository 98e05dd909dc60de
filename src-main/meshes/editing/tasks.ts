import { setEntityData, setNodalData } from '../../mesh/edit/data';
import { deleteTable, setPartData, setProperties, setTable } from '../../mesh/edit/definitions';
import { addEntities, changeEntities, deleteEntities } from '../../mesh/edit/entities';
import { extractPart } from '../../mesh/edit/extract';
import { mergeMeshes } from '../../mesh/edit/merge';
import { transformNodes } from '../../mesh/edit/move';
import { addNodes, deleteNodes, moveNodes } from '../../mesh/edit/nodes';
import { createPart, editPart } from '../../mesh/edit/part-edits';
import { renumber } from '../../mesh/edit/renumber';
import type { Mesh } from '../../mesh/model';
import { editTask, meshFiles, saveMesh, type EditRequest } from '../mesh-files';
import { listDataBlocks, listEntities, listSelected } from './queries';

function queryTask<Query, Answer>(answer: (mesh: Mesh, query: Query) => Answer) {
  return async ({ file, query }: { file: string; query: Query }) =>
    answer((await meshFiles.read(file)).mesh, query);
}

type MergeRequest = EditRequest<{ other: string; merge_tolerance?: number | null }>;

export const writerTasks = {
  addMeshNodes: editTask(addNodes),
  moveMeshNodes: editTask(moveNodes),
  deleteMeshNodes: editTask(deleteNodes),
  addMeshEntities: editTask(addEntities),
  deleteMeshEntities: editTask(deleteEntities),
  changeMeshEntities: editTask(changeEntities),
  createMeshPart: editTask(createPart),
  editMeshPart: editTask(editPart),
  transformMesh: editTask(transformNodes),
  renumberMesh: editTask(renumber),
  extractMeshPart: editTask(extractPart),
  setMeshProperties: editTask(setProperties),
  setMeshNodalData: editTask(setNodalData),
  setMeshEntityData: editTask(setEntityData),
  setMeshTable: editTask(setTable),
  deleteMeshTable: editTask(deleteTable),
  setMeshPartData: editTask(setPartData),

  async mergeMeshes({ source, options, ...destination }: MergeRequest) {
    const first = await meshFiles.read(source);
    const other = await meshFiles.read(options.other);
    return saveMesh(mergeMeshes(first.mesh, other.mesh, options.merge_tolerance), destination);
  },
};

export const editingTasks = {
  ...writerTasks,
  listMeshEntities: queryTask(listEntities),
  listSelectedNodes: queryTask(listSelected),
  listMeshDataBlocks: queryTask(listDataBlocks),
};
