// What can be done with the part that is selected in the tree.
import { call } from '../client/call';
import { partKey } from '../viewer/part-colors';
import { useCase } from './case';
import { showToast } from './toasts';
import { useView } from './view';

export interface MeshPart {
  path: string;
  name: string;
  key: string;
}

function meshParts(): MeshPart[] {
  return useCase
    .getState()
    .meshes.flatMap(({ path, surface }) =>
      (surface?.parts ?? []).map(({ name }) => ({ path, name, key: partKey(path, name) })),
    );
}

export function selectedPart(): MeshPart | undefined {
  return meshParts().find(({ key }) => `part:${key}` === useCase.getState().selection);
}

export function toggleIsolation({ key }: MeshPart) {
  const isolatedPart = useView.getState().isolatedPart === key ? null : key;
  useView.setState({ mode: 'model', isolatedPart, hiddenParts: [] });
}

export function showAllParts() {
  useView.setState({ isolatedPart: null, hiddenParts: [] });
}

export async function renamePart({ path, name }: MeshPart, lastLevel: string) {
  const { warnings } = await call('mdpa_edit_sub_model_part', {
    path,
    name,
    action: 'rename',
    new_name: lastLevel,
  });
  const renamed = [...name.split('.').slice(0, -1), lastLevel].join('.');
  useCase.setState({ selection: `part:${partKey(path, renamed)}` });
  showToast({ tone: 'info', message: `Renamed ${name} to ${renamed}.`, hint: warnings[0] });
}

export async function deletePart({ path, name }: MeshPart) {
  await call('mdpa_edit_sub_model_part', { path, name, action: 'delete' });
  const hint = 'Its members stay in the mesh. The activity feed can undo this.';
  showToast({ tone: 'info', message: `Deleted the part ${name}.`, hint });
}

/** A part that has gone would otherwise leave the whole model hidden or grey. */
export function forgetVanishedParts() {
  useCase.subscribe(({ meshes }, before) => {
    if (meshes === before.meshes || !meshes.every((mesh) => mesh.surface)) return;
    const keys = [
      ...meshParts().map(({ key }) => key),
      ...meshes.map(({ path }) => partKey(path, '')),
    ];
    const kept = (key: string | null) => (key !== null && keys.includes(key) ? key : null);
    const { isolatedPart, highlightedPart } = useView.getState();
    useView.setState({ isolatedPart: kept(isolatedPart), highlightedPart: kept(highlightedPart) });
  });
}
