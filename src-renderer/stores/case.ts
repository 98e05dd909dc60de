import { create } from 'zustand';
import { call, describeError } from '../client/call';
import { coalesce } from '../client/scheduling';
import type { CaseDescription, ErrorDescription, MeshSurface, Output } from '../client/types';
import { groupIntoSeries, type FileSeries } from './file-series';
import { showError } from './toasts';

export interface CaseMesh {
  path: string;
  modelPart: string | null;
  /** All three are absent while the file is being read. */
  summary?: Output<'mdpa_inspect'>;
  surface?: MeshSurface;
  error?: ErrorDescription;
}

interface CaseState {
  description: CaseDescription | null;
  /** Why the case cannot be read just now; `description` is then the last good one. */
  error: ErrorDescription | null;
  isOpening: boolean;
  meshes: CaseMesh[];
  fileSeries: FileSeries[];
  /** The id of the selected row of the tree. */
  selection: string | null;
}

export const useCase = create<CaseState>(() => ({
  description: null,
  error: null,
  isOpening: false,
  meshes: [],
  fileSeries: [],
  selection: null,
}));

async function readMesh(mesh: CaseMesh) {
  let read: CaseMesh;
  try {
    const [surface, summary] = await Promise.all([
      call('mesh_surface', { path: mesh.path }),
      call('mdpa_inspect', { path: mesh.path }),
    ]);
    read = { ...mesh, surface, summary };
  } catch (error) {
    read = { ...mesh, error: describeError(error) };
  }
  // If a later request has replaced this entry, the answer is dropped.
  useCase.setState(({ meshes }) => ({ meshes: meshes.map((m) => (m === mesh ? read : m)) }));
}

/** Reads those of the case's meshes that are new, or that `hasChanged`. */
export async function loadMeshes(hasChanged: (path: string) => boolean = () => false) {
  const { description, meshes: known } = useCase.getState();
  const existing = description?.meshes.filter((mesh) => mesh.exists) ?? [];
  const meshes = existing.map(({ path, model_part: modelPart }): CaseMesh => {
    const kept = known.find((mesh) => mesh.path === path && mesh.modelPart === modelPart);
    return kept && !hasChanged(path) ? kept : { path, modelPart };
  });
  useCase.setState({ meshes });
  await Promise.all(meshes.filter((mesh) => !known.includes(mesh)).map(readMesh));
}

export const refreshDescription = coalesce(async () => {
  const before = useCase.getState().description;
  if (!before) return;
  const { case_dir, parameters_file } = before;
  const update = await call('case_describe', { case_dir, parameters_file }).then(
    (description) => ({ description, error: null }),
    (error) => ({ error: describeError(error) }),
  );
  if (useCase.getState().description !== before) return;
  useCase.setState(update);
  void loadMeshes();
});

export const refreshFileSeries = coalesce(async () => {
  const caseDir = useCase.getState().description?.case_dir;
  if (!caseDir) return;
  const listing = await call('results_list', { case_dir: caseDir }).catch(showError);
  if (!listing || useCase.getState().description?.case_dir !== caseDir) return;
  useCase.setState({ fileSeries: groupIntoSeries(caseDir, listing.results.vtk, listing.records) });
});

export const hasCase = () => useCase.getState().description !== null;
