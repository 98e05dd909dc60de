import { call } from '../client/call';
import { baseName } from '../client/paths';
import type { MeshSummary } from '../client/types';
import { Checkbox, NumberField, optionalNumber, Row, useFields } from '../shell/controls/fields';
import { Estimate, OrderField, type Order } from './cad-fields';
import { EditForm, type MeshFormProps } from './edit-form';
import { editMesh } from './edit-mesh';
import { ScriptConsent } from './script-consent';

interface CadRemeshProps extends MeshFormProps {
  summary: MeshSummary;
  cad: NonNullable<MeshSummary['cad']>;
}

const SOLID_TYPE = /3D(4|10)N$/;
/** How many times the nodes of a linear mesh its quadratic form has. */
const QUADRATIC_NODES = { surface: 4, solid: 7 };

/** Scales the present counts, so it overrates a change where curvature sets the size. */
function estimate({ summary, cad }: CadRemeshProps, size: number, order: Order) {
  if (cad.size === null || Number.isNaN(size)) return undefined;
  const types = Object.keys(summary.elements_by_type);
  const isSolid = types.some((name) => SOLID_TYPE.test(name) && !name.startsWith('Shell'));
  const growth = (cad.size / size) ** (isSolid ? 3 : 2);
  const byOrder = QUADRATIC_NODES[isSolid ? 'solid' : 'surface'] ** (order - cad.order);
  return {
    elements: Math.ceil(summary.num_elements * growth),
    nodes: Math.ceil(summary.num_nodes * growth * byOrder),
  };
}

export function CadRemeshForm(props: CadRemeshProps) {
  const { mesh, cad } = props;
  const [{ size, order, isTrusted, acceptsLoss }, field] = useFields({
    size: cad.size === null ? NaN : Number(cad.size.toPrecision(6)),
    order: cad.order as Order,
    isTrusted: false,
    acceptsLoss: false,
  });
  const counts = estimate(props, size, order);

  const remesh = () =>
    call('mesh_remesh_cad', {
      path: mesh.path,
      size: optionalNumber(size),
      order,
      accept_loss: acceptsLoss,
      run_script: isTrusted,
    });

  return (
    <EditForm
      mesh={mesh}
      title="Remesh from CAD"
      hint={`Meshes ${baseName(cad.source)} again. Parts keep their faces.`}
      submitLabel="Remesh"
      canSubmit={isTrusted || !cad.is_script}
      onSubmit={() => editMesh('Remeshed from CAD', mesh.path, remesh)}
    >
      <NumberField
        label="Element size"
        rule="positive"
        unit={mesh.unit}
        placeholder={cad.size === null ? "The script's" : undefined}
        {...field('size')}
      />
      <OrderField
        isStructural={mesh.description.analysis_type === 'structural'}
        {...field('order')}
      />
      {counts && <Estimate counts={counts} />}
      <Row label="">
        <Checkbox label="Drop what cannot be carried over" {...field('acceptsLoss')} />
      </Row>
      {cad.is_script && <ScriptConsent {...field('isTrusted')} />}
    </EditForm>
  );
}
