import { call } from '../client/call';
import type { Problem } from '../client/types';
import { modelParts } from '../sharing/model-parts';
import { useCase } from '../stores/case';
import { openDocument, showViewport } from '../stores/documents';
import { useLayout } from '../stores/layout';
import { applyPick, choosePickKind } from '../stores/picking';
import { useView } from '../stores/view';

/** Lights up a part by its name in Kratos. Solver settings name theirs without the root. */
export function highlightPart(name: string): boolean {
  const parts = modelParts();
  const part =
    parts.find(({ fullName }) => fullName === name) ??
    parts.find(({ fullName }) => fullName.slice(fullName.indexOf('.') + 1) === name);
  if (part) useView.setState({ mode: 'model', highlightedPart: part.key });
  return part !== undefined;
}

async function selectInMesh({ file, model_part, mesh_ids }: Problem): Promise<boolean> {
  const { meshes } = useCase.getState();
  const mesh =
    meshes.find(({ path }) => path === file) ??
    meshes.find(({ modelPart }) => modelPart === model_part?.split('.')[0]) ??
    (meshes.length === 1 ? meshes[0] : undefined);
  if (!mesh || !mesh_ids || mesh_ids.ids.length === 0) return false;
  const { path } = mesh;
  const { kind, ids } = mesh_ids;
  choosePickKind(kind === 'elements' ? kind : 'nodes');
  await applyPick(path, { ids: kind === 'conditions' ? await nodesOf(path, ids) : ids }, 'replace');
  return true;
}

async function nodesOf(path: string, ids: number[]): Promise<number[]> {
  const { entities } = await call('mdpa_get_entities', { path, kind: 'condition', ids });
  return entities.flatMap(({ nodes }) => nodes);
}

export function canReveal({ file, model_part, mesh_ids }: Problem): boolean {
  return Boolean(file?.endsWith('.json') || model_part || mesh_ids);
}

/** Shows a problem's line and its place in the model, side by side if it has both. */
export async function revealProblem(problem: Problem) {
  const { file, line, model_part } = problem;
  const isInModel = (await selectInMesh(problem)) || highlightPart(model_part ?? '');
  if (!file?.endsWith('.json')) return showViewport();
  if (isInModel) useLayout.setState({ isSplit: true });
  await openDocument(file, line);
}
