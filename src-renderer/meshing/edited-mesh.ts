import type { CaseDescription, MeshSummary } from '../client/types';
import { useCase } from '../stores/case';
import { unitOf } from '../viewer/units';

/** The mesh that the forms work on. */
export interface EditedMesh {
  path: string;
  description: CaseDescription;
  /** Absent if the file is missing or unreadable. */
  summary?: MeshSummary;
  /** Of lengths; empty if unknown. */
  unit: string;
  /** 2 in a plane case. */
  axes: number;
}

/** Of a case with several meshes, the one that holds the row selected in the tree, or the first. */
export function editedMesh(): EditedMesh | null {
  const { description, meshes, selection } = useCase.getState();
  const selected = description?.meshes.find(
    ({ path }, place) => selection === `mesh:${place}` || selection?.startsWith(`part:${path}|`),
  );
  const path = (selected ?? description?.meshes.at(0))?.path;
  if (!description || !path) return null;
  return {
    path,
    description,
    summary: meshes.find((mesh) => mesh.path === path)?.summary,
    unit: unitOf('LENGTH', description),
    axes: description.solver?.domain_size === 2 ? 2 : 3,
  };
}
