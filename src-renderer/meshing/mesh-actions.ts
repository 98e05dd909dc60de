import type { Action } from '../shell/actions';
import { showDialog, type DialogName } from '../stores/layout';
import { editedMesh } from './edited-mesh';
import { chooseFileToImport } from './import-source';
import { extentsOf } from './lengths';

const hasMesh = () => editedMesh()?.summary !== undefined;

function hasFlatMesh(): boolean {
  const summary = editedMesh()?.summary;
  return summary !== undefined && extentsOf(summary.bounding_box)[2] === 0;
}

function formAction(title: string, dialog: DialogName, isAvailable = hasMesh): Action {
  return { title, isAvailable, run: () => showDialog(dialog) };
}

export const MESH_ACTIONS = {
  importMesh: { title: 'Import mesh or CAD…', shortcut: 'Mod+I', run: chooseFileToImport },
  meshStore: { title: 'Mesh store…', run: () => showDialog('mesh-store') },
  generateMesh: formAction('Generate a mesh…', 'generate-mesh', () => editedMesh() !== null),
  transformMesh: formAction('Transform the mesh…', 'transform-mesh'),
  extrudeMesh: formAction('Extrude the mesh…', 'extrude-mesh', hasFlatMesh),
  convertMesh: formAction('Convert or refine the mesh…', 'convert-mesh'),
  remesh: formAction('Remesh…', 'remesh'),
  exportMesh: formAction('Export the mesh…', 'export-mesh'),
} satisfies Record<string, Action>;
