import { call } from '../client/call';
import type { MeshSummary, Vector3 } from '../client/types';
import { Button } from '../shell/controls/button';
import { optionsOf } from '../shell/controls/choice';
import { Notice } from '../shell/controls/feedback';
import { ChoiceField, NumberField, optionalNumber } from '../shell/controls/fields';
import { useFields, VectorField } from '../shell/controls/fields';
import { installKratos, useWorkbench } from '../stores/workbench';
import { EditForm, type MeshFormProps } from './edit-form';
import { editMesh } from './edit-mesh';
import { roundLength, shortestSide } from './lengths';

const APPLICATION = 'MeshingApplication';
const PLACES = { everywhere: 'Everywhere', sphere: 'Around a point' };

function Installation() {
  const isInstalling = useWorkbench((state) => state.kratos?.state === 'installing');
  if (isInstalling) return <Notice tone="busy" title="Installing…" />;
  return (
    <Notice tone="warning" title={`Remeshing needs ${APPLICATION}.`}>
      <Button onPress={() => installKratos([APPLICATION])}>Install</Button>
    </Notice>
  );
}

export function MmgRemeshForm({ mesh, summary }: MeshFormProps & { summary: MeshSummary }) {
  const { path, unit, axes } = mesh;
  const { bounding_box: bounds } = summary;
  const isInstalled = useWorkbench(({ kratos }) => kratos?.applications.includes(APPLICATION));
  const [{ place, size, center, radius, farSize }, field] = useFields({
    place: 'everywhere' as keyof typeof PLACES,
    size: roundLength(shortestSide(bounds) / 10),
    center: bounds.min.map((start, axis) => (start + bounds.max[axis]) / 2) as Vector3,
    radius: roundLength(shortestSide(bounds) / 4),
    farSize: NaN,
  });

  async function remesh() {
    const files = { input_mdpa: path, output_mdpa: path, overwrite: true };
    const region = { type: 'sphere' as const, center, radius };
    const sizing =
      place === 'everywhere'
        ? { strategy: 'uniform' as const }
        : { strategy: 'levelset' as const, region, max_size: optionalNumber(farSize) };
    const { issues, warnings } = await call('mesh_remesh', { ...files, ...sizing, min_size: size });
    return { mesh: await call('mdpa_inspect', { path }), issues, warnings };
  }

  return (
    <EditForm
      mesh={mesh}
      title="Remesh"
      hint="This mesh has no CAD source, so MMG works from its present shape. It takes linear triangles and tetrahedra."
      submitLabel="Remesh"
      canSubmit={isInstalled === true}
      onSubmit={() => editMesh('Remeshed with MMG', path, remesh)}
    >
      <ChoiceField label="Where" options={optionsOf(PLACES)} {...field('place')} />
      <NumberField label="Element size" rule="positive" unit={unit} {...field('size')} />
      {place === 'sphere' && (
        <>
          <VectorField label="Centre" axes={axes} unit={unit} {...field('center')} />
          <NumberField label="Radius" rule="positive" unit={unit} {...field('radius')} />
          <NumberField
            label="Size elsewhere"
            rule="positive"
            unit={unit}
            placeholder="As now"
            {...field('farSize')}
          />
        </>
      )}
      {!isInstalled && <Installation />}
    </EditForm>
  );
}
