import { baseName } from '../client/paths';
import { Row } from '../shell/controls/fields';
import { FormDialog, type FormDialogProps } from '../shell/controls/form-dialog';
import type { EditedMesh } from './edited-mesh';
import { formatSize } from './lengths';
import { formatCounts } from './mesh-report';
import { WorkProgress } from './work-progress';

export interface MeshFormProps {
  mesh: EditedMesh;
}

/** A form for the case's mesh, which it names first. */
export function EditForm({ mesh, children, ...dialog }: MeshFormProps & FormDialogProps) {
  const { path, summary, unit } = mesh;
  const facts = summary ? [formatCounts(summary), formatSize(summary.bounding_box, unit)] : [];
  return (
    <FormDialog progress={<WorkProgress />} {...dialog}>
      <Row label="Mesh">{[baseName(path), ...facts].join(' · ')}</Row>
      <hr />
      {children}
    </FormDialog>
  );
}
