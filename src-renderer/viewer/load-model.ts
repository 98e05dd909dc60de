import { call } from '../client/call';
import type { Input, MeshSurface, Vector3 } from '../client/types';
import type { CaseMesh } from '../stores/case';
import type { ModelPiece } from '../stores/content';
import type { Clip, ViewState } from '../stores/view';
import { partNameIn } from './part-colors';

type Filter = Omit<Input<'mesh_surface'>, 'path'>;

function planeOf({ axis, position, isFlipped }: Clip) {
  const along = (value: number): Vector3 => [
    axis === 0 ? value : 0,
    axis === 1 ? value : 0,
    axis === 2 ? value : 0,
  ];
  return { point: along(position), normal: along(isFlipped ? -1 : 1) };
}

/** Only a solid has anything behind its skin, so the viewer hides other cells by itself. */
function filterFor({ path, surface, summary }: CaseMesh, view: ViewState): Filter {
  const clip = view.clip ? planeOf(view.clip) : undefined;
  if (!surface?.triangle_sides.some((side) => side > 0)) return { clip };
  const bodiesAmong = (keys: (string | null)[]) => {
    const names = keys.flatMap((key) => (key && partNameIn(path, key)) || []);
    const bodies = names.filter((name) => {
      const [first, ...below] = name.split('.');
      const top = summary?.sub_model_parts[first];
      const part = below.reduce((parent, level) => parent?.sub_model_parts[level], top);
      return part !== undefined && part.elements + (part.geometries ?? 0) > 0;
    });
    return bodies.length > 0 ? bodies : undefined;
  };
  return {
    clip,
    parts: bodiesAmong([view.isolatedPart]),
    hidden_parts: bodiesAmong(view.hiddenParts),
  };
}

const lastSections = new WeakMap<MeshSurface, { filterJson: string; surface: MeshSurface }>();

async function sectionOf(path: string, whole: MeshSurface, filter: Filter): Promise<MeshSurface> {
  const filterJson = JSON.stringify(filter);
  if (filterJson === '{}') return whole;
  const last = lastSections.get(whole);
  if (last?.filterJson === filterJson) return last.surface;
  const surface = await call('mesh_surface', { path, ...filter });
  lastSections.set(whole, { filterJson, surface });
  return surface;
}

/** The meshes that have been read, less what is clipped or hidden. */
export function loadModel(meshes: CaseMesh[], view: ViewState): Promise<ModelPiece[]> {
  const pieces = meshes.flatMap((mesh) => {
    const { path, modelPart, surface: whole } = mesh;
    if (!whole) return [];
    return sectionOf(path, whole, filterFor(mesh, view)).then((surface) => ({
      path,
      modelPart,
      surface,
      whole,
    }));
  });
  return Promise.all(pieces);
}
