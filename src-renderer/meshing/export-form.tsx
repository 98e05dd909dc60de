import { call } from '../client/call';
import { baseName, joinPath, parentOf } from '../client/paths';
import { optionsOf } from '../shell/controls/choice';
import { Checkbox, ChoiceField, Row, TextField, useFields } from '../shell/controls/fields';
import { closeDialog } from '../stores/layout';
import { showToast } from '../stores/toasts';
import { EditForm, type MeshFormProps } from './edit-form';

const FORMATS = {
  msh: 'Gmsh (.msh)',
  vtu: 'VTK XML (.vtu)',
  vtk: 'Legacy VTK (.vtk)',
  inp: 'Abaqus (.inp)',
  bdf: 'Nastran (.bdf)',
  med: 'MED (.med)',
  stl: 'STL (.stl)',
  npz: 'NumPy arrays (.npz)',
};

export function ExportForm({ mesh }: MeshFormProps) {
  const { path } = mesh;
  const [{ format, folder, name, overwrite, linearize }, field] = useFields({
    format: 'msh' as keyof typeof FORMATS,
    folder: parentOf(path),
    name: baseName(path).replace(/\.mdpa$/, ''),
    overwrite: false,
    linearize: false,
  });
  const ending = `.${format}`;
  const file = name.trim().endsWith(ending) ? name.trim() : name.trim() + ending;

  async function submit() {
    const output = joinPath(folder.trim(), file);
    const request = { path, output, overwrite, linearize_unsupported: linearize };
    const { written_to, warnings } = await call('mesh_export', request);
    closeDialog();
    showToast({ tone: 'info', message: `Exported ${written_to}`, hint: warnings?.join(' ') });
  }

  return (
    <EditForm mesh={mesh} title="Export the mesh" submitLabel="Export" onSubmit={submit}>
      <ChoiceField label="Format" options={optionsOf(FORMATS)} {...field('format')} />
      <TextField label="Folder" {...field('folder')} />
      <TextField label="Name" note={`Writes ${file}`} {...field('name')} />
      <Row label="">
        <Checkbox label="Replace the file if it exists" {...field('overwrite')} />
      </Row>
      <Row label="">
        <Checkbox label="Make cells linear where the format needs it" {...field('linearize')} />
      </Row>
    </EditForm>
  );
}
