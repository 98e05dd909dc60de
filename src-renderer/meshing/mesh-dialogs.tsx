import { useState, type ComponentType, type ReactNode } from 'react';
import type { MeshDialogName } from '../stores/layout';
import { ConvertForm } from './convert-form';
import type { MeshFormProps } from './edit-form';
import { OutcomeDialog } from './edit-mesh';
import { editedMesh } from './edited-mesh';
import { ExportForm } from './export-form';
import { ExtrudeForm } from './extrude-form';
import { GenerateForm } from './generate-form';
import { ImportDialog } from './import-dialog';
import { RemeshForm } from './remesh-form';
import { MeshStoreDialog } from './store-dialog';
import { TransformForm } from './transform-form';

/** A form stays with the mesh that it was opened for, even if an agent opens another case. */
function ForCaseMesh({ form: Form }: { form: ComponentType<MeshFormProps> }) {
  const [mesh] = useState(editedMesh);
  return mesh && <Form mesh={mesh} />;
}

export const MESH_DIALOGS: Record<MeshDialogName, ReactNode> = {
  'import-mesh': <ImportDialog />,
  'mesh-store': <MeshStoreDialog />,
  'mesh-outcome': <OutcomeDialog />,
  'generate-mesh': <ForCaseMesh form={GenerateForm} />,
  'transform-mesh': <ForCaseMesh form={TransformForm} />,
  'extrude-mesh': <ForCaseMesh form={ExtrudeForm} />,
  'convert-mesh': <ForCaseMesh form={ConvertForm} />,
  remesh: <ForCaseMesh form={RemeshForm} />,
  'export-mesh': <ForCaseMesh form={ExportForm} />,
};
