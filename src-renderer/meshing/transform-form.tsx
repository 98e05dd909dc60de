import { call } from '../client/call';
import type { Vector3 } from '../client/types';
import { optionsOf } from '../shell/controls/choice';
import { ChoiceField, NumberField, useFields, VectorField } from '../shell/controls/fields';
import { EditForm, type MeshFormProps } from './edit-form';
import { editMesh } from './edit-mesh';

const OPERATIONS = { translate: 'Translate', rotate: 'Rotate', scale: 'Scale', mirror: 'Mirror' };
const DONE = { translate: 'Moved', rotate: 'Rotated', scale: 'Scaled', mirror: 'Mirrored' };

const FIRST_VALUES = {
  operation: 'translate' as keyof typeof OPERATIONS,
  vector: [0, 0, 0] as Vector3,
  angle: 90,
  axis: [0, 0, 1] as Vector3,
  origin: [0, 0, 0] as Vector3,
  factors: [1, 1, 1] as Vector3,
  normal: [1, 0, 0] as Vector3,
};

export function TransformForm({ mesh }: MeshFormProps) {
  const { path, unit, axes } = mesh;
  const [{ operation, vector, angle, axis, origin, factors, normal }, field] =
    useFields(FIRST_VALUES);
  const settings = {
    translate: { vector },
    rotate: { angle, axis, origin },
    scale: { factors, origin },
    mirror: { normal, point: origin },
  }[operation];
  const transform = () => call('mdpa_transform', { path, operation, ...settings });

  return (
    <EditForm
      mesh={mesh}
      title="Transform the mesh"
      hint="Only the nodes move. Loads and supports keep their directions."
      submitLabel={OPERATIONS[operation]}
      onSubmit={() => editMesh(`${DONE[operation]} the mesh`, path, transform)}
    >
      <ChoiceField label="Operation" options={optionsOf(OPERATIONS)} {...field('operation')} />
      {operation === 'translate' && (
        <VectorField label="Offset" axes={axes} unit={unit} {...field('vector')} />
      )}
      {operation === 'rotate' && (
        <NumberField label="Angle" unit="degrees, anticlockwise" {...field('angle')} />
      )}
      {operation === 'rotate' && axes === 3 && <VectorField label="Axis" {...field('axis')} />}
      {operation === 'scale' && (
        <VectorField label="Factor" rule="positive" axes={axes} {...field('factors')} />
      )}
      {operation === 'mirror' && <VectorField label="Normal" axes={axes} {...field('normal')} />}
      {operation !== 'translate' && (
        <VectorField label="Fixed point" axes={axes} unit={unit} {...field('origin')} />
      )}
    </EditForm>
  );
}
