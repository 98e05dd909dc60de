// The palette's entries for selecting in the model and looking into it.
import type { SelectionKind } from '../client/types';
import type { Action } from '../shell/actions';
import { useCase } from '../stores/case';
import { choosePickKind, clearSelection, usePicking, type PickMethod } from '../stores/picking';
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
} satisfies Record<string, Action>;
