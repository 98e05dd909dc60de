import { call } from '../client/call';
import type { Input, InspectedMesh } from '../client/types';
import { freeName } from './free-name';

/** Never replaces a stored mesh: a name that is taken gets a number. */
export async function storeMesh(upload: Input<'upload_mesh'>): Promise<InspectedMesh> {
  const { meshes, unreadable } = await call('list_meshes', {});
  const taken = [...meshes, ...unreadable].map((mesh) => mesh.name);
  return call('upload_mesh', { ...upload, name: freeName(upload.name.normalize('NFC'), taken) });
}
