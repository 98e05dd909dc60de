// The palette's entries for selecting in the model and looking into it.
import type { SelectionKind } from '../client/types';
import { visitNext } from '../quality/visit';
import type { Action } from '../shell/actions';
import { useCase } from '../stores/case';
import { changeClip, toggleClip } from '../stores/clip';
import { zoomToPart } from '../stores/part-zoom';
import {
  deletePart,
  selectedPart,
  showAllParts,
  toggleIsolation,
  type MeshPart,
} from '../stores/parts';
import { choosePickKind, clearSelection, usePicking, type PickMethod } from '../stores/picking';
import { toggleQualityColors } from '../stores/quality';
import { togglePart, useView } from '../stores/view';
import { hasCadFaces, isPlane } from './mesh-facts';

const meshes = () => useCase.getState().meshes;
const hasMesh = () => meshes().length > 0;
const hasFaces = () => !meshes().every(isPlane);
const hasSelection = () => usePicking.getState().selection !== null;

function kindAction(kind: SelectionKind, shortcut: string, isAvailable = hasMesh): Action {
  return { title: `Select ${kind}`, shortcut, isAvailable, run: () => choosePickKind(kind) };
}

function methodAction(
  method: PickMethod,
  title: string,
  shortcut: string,
  isAvailable = hasMesh,
): Action {
  function run() {
    choosePickKind(usePicking.getState().kind ?? (hasFaces() ? 'faces' : 'edges'));
    usePicking.setState({ method });
  }
  return { title, shortcut, isAvailable, run };
}

function partAction(
  action: Pick<Action, 'title' | 'shortcut'>,
  act: (part: MeshPart) => unknown,
): Action {
  function run() {
    const part = selectedPart();
    return part && act(part);
  }
  return { ...action, isAvailable: () => selectedPart() !== undefined, run };
}

export const MODEL_ACTIONS = {
  pickNothing: {
    title: 'Probe by click',
    shortcut: '0',
    isAvailable: hasMesh,
    run: () => choosePickKind(null),
  },
  pickNodes: kindAction('nodes', '1'),
  pickEdges: kindAction('edges', '2'),
  pickFaces: kindAction('faces', '3', hasFaces),
  pickElements: kindAction('elements', '4'),
  pickSingly: methodAction('single', 'Select one at a time', 'S'),
  pickByBox: methodAction('box', 'Select by box', 'B'),
  pickByAngle: methodAction('angle', 'Grow by feature angle', 'A'),
  pickCadFace: methodAction('cad_face', 'Select a whole CAD face', 'D', () =>
    meshes().some(hasCadFaces),
  ),
  toggleThrough: {
    title: 'Select through the model',
    isAvailable: () => usePicking.getState().method === 'box',
    run: () => usePicking.setState(({ selectsThrough }) => ({ selectsThrough: !selectsThrough })),
  },
  createPart: {
    title: 'Create a part from the selection…',
    shortcut: 'N',
    isAvailable: hasSelection,
    run: () => usePicking.setState({ isNaming: true }),
  },
  clearSelection: {
    title: 'Clear the selection',
    shortcut: 'Escape',
    isAvailable: hasSelection,
    run: clearSelection,
  },
  hidePart: partAction({ title: 'Hide or show the selected part', shortcut: 'H' }, ({ key }) =>
    togglePart(key),
  ),
  isolatePart: partAction({ title: 'Isolate the selected part', shortcut: 'O' }, toggleIsolation),
  zoomToPart: partAction({ title: 'Zoom to the selected part', shortcut: 'Shift+F' }, zoomToPart),
  deletePart: partAction({ title: 'Delete the selected part' }, deletePart),
  showAllParts: {
    title: 'Show all parts',
    shortcut: 'Shift+H',
    isAvailable: hasMesh,
    run: showAllParts,
  },
  toggleClip: { title: 'Clip the model', shortcut: 'C', isAvailable: hasMesh, run: toggleClip },
  flipClip: {
    title: 'Flip the clip plane',
    shortcut: 'Shift+C',
    isAvailable: () => useView.getState().clip !== null,
    run: () => changeClip({ isFlipped: !useView.getState().clip?.isFlipped }),
  },
  toggleQuality: {
    title: 'Colour by element quality',
    shortcut: 'Q',
    isAvailable: hasMesh,
    run: toggleQualityColors,
  },
  nextSuspect: {
    title: 'Go to the next bad element',
    shortcut: 'J',
    isAvailable: hasMesh,
    run: () => visitNext(1),
  },
  previousSuspect: {
    title: 'Go to the previous bad element',
    shortcut: 'Shift+J',
    isAvailable: hasMesh,
    run: () => visitNext(-1),
  },
} satisfies Record<string, Action>;
