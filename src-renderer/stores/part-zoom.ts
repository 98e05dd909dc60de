// Takes the camera to a part that the rest of the model dwarfs.
import type { Bounds } from '../client/types';
import { partBounds } from '../viewer/part-bounds';
import { add, diagonalOf, subtract } from '../viewer/vectors';
import { fitCameraTo, useCamera } from './camera';
import { useCase } from './case';
import type { MeshPart } from './parts';

const MARGIN = 0.25;
/** A part of one node has no size, so the view spans this share of the model. */
const AROUND_A_POINT = 0.1;
const BODY_PROCESS = /^(compute_lift|define_wake)_process/;

function surroundings({ path, name }: Pick<MeshPart, 'path' | 'name'>): Bounds | null {
  const surface = useCase.getState().meshes.find((mesh) => mesh.path === path)?.surface;
  const bounds = surface && partBounds(surface, name);
  if (!bounds) return null;
  const reach = MARGIN * diagonalOf(bounds) || (AROUND_A_POINT / 2) * diagonalOf(surface.bounds);
  return {
    min: subtract(bounds.min, [reach, reach, reach]),
    max: add(bounds.max, [reach, reach, reach]),
  };
}

export function zoomToPart(part: MeshPart) {
  fitCameraTo(surroundings(part));
}

/** The far field of a potential flow is so large that its body would be a dot. */
export function openOnAerofoils() {
  let openedCase: string | undefined;
  useCase.subscribe(({ description, meshes: [mesh] }) => {
    if (description?.case_dir === openedCase) return;
    openedCase = undefined;
    if (!description || !mesh?.surface || mesh.path !== description.meshes[0]?.path) return;
    openedCase = description.case_dir;
    const body = description.processes.find((each) => BODY_PROCESS.test(each.python_module));
    const name = body?.model_part?.split('.').slice(1).join('.');
    if (name) useCamera.setState({ subject: surroundings({ path: mesh.path, name }) });
  });
}
