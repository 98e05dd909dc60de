import { call } from '../client/call';
import { Checkbox, ChoiceField, Row, useFields } from '../shell/controls/fields';
import { EditForm, type MeshFormProps } from './edit-form';
import { editMesh } from './edit-mesh';
import { ScriptConsent } from './script-consent';

const CONVERSIONS = {
  refine_uniform: {
    label: 'Refine uniformly',
    note: 'Halves every edge: 4 times the elements in 2D, 8 times in 3D.',
  },
  linear_to_quadratic: { label: 'Linear to quadratic', note: 'Adds a node on every edge.' },
  quadratic_to_linear: { label: 'Quadratic to linear', note: 'Keeps only the corner nodes.' },
  quad_to_tri: { label: 'Quadrilaterals to triangles', note: 'Splits each one in two.' },
  hex_to_tet: { label: 'Hexahedra to tetrahedra', note: 'Splits each one in six.' },
};

type Mode = keyof typeof CONVERSIONS;

const OPTIONS = Object.entries(CONVERSIONS).map(([id, { label }]) => ({ id: id as Mode, label }));

export function ConvertForm({ mesh }: MeshFormProps) {
  const { path } = mesh;
  const [{ mode, followsCad, isTrusted }, field] = useFields({
    mode: 'refine_uniform' as Mode,
    followsCad: true,
    isTrusted: false,
  });
  const isRefining = mode === 'refine_uniform';
  const cad = isRefining || mode === 'linear_to_quadratic' ? mesh.summary?.cad : undefined;
  const runsScript = followsCad && cad?.is_script;
  const convert = () =>
    call('mdpa_convert_cells', { path, mode, follow_cad: followsCad, run_script: isTrusted });
  return (
    <EditForm
      mesh={mesh}
      title="Convert or refine the mesh"
      hint="Parts and their conditions are kept."
      submitLabel={isRefining ? 'Refine' : 'Convert'}
      canSubmit={isTrusted || !runsScript}
      onSubmit={() => editMesh(`${isRefining ? 'Refined' : 'Converted'} the mesh`, path, convert)}
    >
      <ChoiceField
        label="Change"
        options={OPTIONS}
        note={CONVERSIONS[mode].note}
        {...field('mode')}
      />
      {cad && (
        <Row label="">
          <Checkbox label="Put new nodes on the CAD surface" {...field('followsCad')} />
        </Row>
      )}
      {runsScript && <ScriptConsent {...field('isTrusted')} />}
    </EditForm>
  );
}
