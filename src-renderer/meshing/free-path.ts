import { call } from '../client/call';
import { baseName, joinPath, parentOf } from '../client/paths';
import { freeName } from './free-name';

/** An unused path in the mesh's folder: its name, with `ending` in place of the extension. */
export async function freePathBeside(mesh: string, ending: string): Promise<string> {
  const folder = parentOf(mesh);
  const { entries } = await call('list_directory', { path: folder });
  const taken = entries.map((entry) => entry.name);
  return joinPath(folder, freeName(baseName(mesh).replace(/\.mdpa$/, ending), taken));
}
