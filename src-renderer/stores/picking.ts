import { create } from 'zustand';
import { call } from '../client/call';
import type { MeshPick, Output, SelectionKind } from '../client/types';
import { formatCount } from '../shell/format';
import { partKey } from '../viewer/part-colors';
import { useCase } from './case';
import { showError, showToast } from './toasts';
import { useView } from './view';

export type PickMethod = 'single' | 'box' | 'angle' | 'cad_face';
export type Combination = 'replace' | 'add' | 'remove';

/** The picks that make a selection, with what the service found for them. */
export type Selection = Output<'mdpa_select'> & { path: string; picks: MeshPick[] };

interface PickingState {
  /** Null while a click only probes. */
  kind: SelectionKind | null;
  method: PickMethod;
  angle: number;
  /** A box also takes what is hidden from the eye. */
  selectsThrough: boolean;
  selection: Selection | null;
  isNaming: boolean;
}

export const usePicking = create<PickingState>(() => ({
  kind: null,
  method: 'single',
  angle: 30,
  selectsThrough: false,
  selection: null,
  isNaming: false,
}));

let lastChange: Promise<void> = Promise.resolve();
/** Counts clearings, so that an answer from before one is dropped. */
let era = 0;

export function clearSelection() {
  era++;
  usePicking.setState({ selection: null, isNaming: false });
}

/** Changes take turns, since each builds on the last. */
function changeSelection(path: string, change: (before: MeshPick[]) => MeshPick[]) {
  const askedIn = era;
  const apply = async () => {
    const { kind, selection } = usePicking.getState();
    if (!kind || askedIn !== era) return;
    const picks = change(selection?.path === path ? selection.picks : []);
    const found = await call('mdpa_select', { path, kind, picks, draw: true, limit: 0 });
    if (askedIn !== era) return;
    usePicking.setState({ selection: found.count > 0 ? { ...found, path, picks } : null });
  };
  lastChange = lastChange.then(apply).catch(showError);
  return lastChange;
}

export function applyPick(path: string, pick: MeshPick, combination: Combination) {
  return changeSelection(path, (before) =>
    combination === 'replace' ? [pick] : [...before, { ...pick, remove: combination === 'remove' }],
  );
}

export function choosePickKind(kind: SelectionKind | null) {
  if (kind !== usePicking.getState().kind) clearSelection();
  usePicking.setState({ kind });
  if (kind) useView.setState({ mode: 'model', probe: null, highlightedPart: null });
}

/** The last pick, if it grew by angle, grows again by the new one. */
export function setPickAngle(angle: number) {
  usePicking.setState({ angle });
  const { selection } = usePicking.getState();
  if (selection?.picks.at(-1)?.grow !== 'angle') return;
  void changeSelection(selection.path, (before) =>
    before.map((pick) => (pick === before.at(-1) ? { ...pick, angle } : pick)),
  );
}

/** Once the picks that are under way have been answered. */
export async function settledSelection() {
  await lastChange;
  return usePicking.getState().selection;
}

export async function createPart(name: string, extend: boolean) {
  const selection = await settledSelection();
  if (!selection) return;
  const { path, kind, picks } = selection;
  const input = { path, kind, picks, name, extend };
  const { result, warnings } = await call('mdpa_create_part_from_selection', input);
  clearSelection();
  useCase.setState({ selection: `part:${partKey(path, name)}` });
  const contents = [
    formatCount(result.nodes, 'node'),
    result.elements > 0 && formatCount(result.elements, 'element'),
    result.conditions > 0 && formatCount(result.conditions, 'condition'),
  ].filter(Boolean);
  showToast({
    tone: 'info',
    message: `${extend ? 'Extended' : 'Created'} ${name}: ${contents.join(', ')}.`,
    hint: warnings.join(' '),
  });
}

/** A selection names nodes by id, which may mean others once the file has changed. */
export function startPicking() {
  useCase.subscribe((now, before) => {
    if (now.description?.case_dir !== before.description?.case_dir) choosePickKind(null);
    if (before.meshes.some((mesh) => mesh.surface && !now.meshes.includes(mesh))) clearSelection();
  });
}
