import type { InspectedMesh, LengthUnit, MeshPreview, Physics, UnitSystem } from '../client/types';
import { optionsOf } from '../shell/controls/choice';
import { ChoiceField, NumberField, optionalNumber, Row, useFields } from '../shell/controls/fields';
import { FormDialog, formError } from '../shell/controls/form-dialog';
import { formatCount } from '../shell/format';
import { useCase } from '../stores/case';
import { UNIT_SYSTEM_LABELS } from '../viewer/units';
import { Estimate, OrderField, type Order } from './cad-fields';
import type { ImportSource } from './import-source';
import { formatRealSize, formatSize, LENGTH_UNITS, SYSTEM_LENGTHS } from './lengths';
import { formatNames } from './mesh-report';
import { OwningCase } from './owning-case';
import { PHYSICS_LABELS, solvedPhysics } from './physics';
import { storeMesh } from './store-mesh';
import { usePreview } from './use-preview';
import { useSettled } from './use-settled';
import { WorkProgress } from './work-progress';

const UNIT_OPTIONS = Object.entries(LENGTH_UNITS).map(([id, { name }]) => ({
  id: id as LengthUnit,
  label: name,
}));
const OWN_TYPES = { own: "Keep the file's types" };

interface Answers {
  lengthUnit: LengthUnit | null;
  units: UnitSystem;
  physics: Physics | 'own';
  size: number;
  /** Null until the person chooses one: it follows the physics meanwhile. */
  order: Order | null;
}

function firstAnswers(preview: MeshPreview): Answers {
  const { description } = useCase.getState();
  const physics = solvedPhysics(description?.analysis_type) ?? 'structural';
  return {
    lengthUnit: preview.declared_unit,
    units: description?.units ?? 'SI',
    physics: preview.format === 'mdpa' ? 'own' : physics,
    size: preview.cad?.size ?? NaN,
    order: null,
  };
}

function Contents({ preview }: { preview: MeshPreview }) {
  const { cad, format, dim, nodes, elements, groups } = preview;
  const counts = cad
    ? [formatCount(cad.solids, 'solid'), formatCount(cad.faces, 'face')]
    : [formatCount(elements, 'element'), formatCount(nodes, 'node')];
  return (
    <>
      <Row label="Holds">{[format.toUpperCase(), `${dim}D`, ...counts].join(' · ')}</Row>
      {groups.length > 0 && <Row label="Groups">{formatNames(groups)}</Row>}
    </>
  );
}

function RealSize({ preview, answers }: { preview: MeshPreview; answers: Answers }) {
  const { bounding_box: bounds } = preview;
  const { lengthUnit, units } = answers;
  if (!lengthUnit) return <Row label="Size">{formatSize(bounds)}, in the file's unit</Row>;
  const model = LENGTH_UNITS[SYSTEM_LENGTHS[units]];
  const real = formatRealSize(bounds, lengthUnit);
  const scaled = formatSize(bounds, model.symbol, LENGTH_UNITS[lengthUnit].metres / model.metres);
  return (
    <Row label="Real size">
      <strong className="numeric">{real}</strong>
      {scaled !== real && <span className="soft numeric">({scaled} in the model)</span>}
    </Row>
  );
}

function CadEstimate(props: { source: ImportSource; size: number; order: Order }) {
  const size = useSettled(props.size);
  const { preview, error } = usePreview(props.source, optionalNumber(size), props.order);
  return size === props.size ? <Estimate counts={preview} error={error} /> : <Estimate />;
}

function unitNote({ declared_unit: declared }: MeshPreview): string {
  if (!declared) return 'The file does not say which unit it is in.';
  return `The file says that it is in ${LENGTH_UNITS[declared].name.toLowerCase()}.`;
}

interface ImportFormProps {
  source: ImportSource;
  preview: MeshPreview;
  onStored(mesh: InspectedMesh): void;
}

export function ImportForm({ source, preview, onStored }: ImportFormProps) {
  const [answers, field] = useFields(firstAnswers(preview));
  const { lengthUnit, units, physics, size } = answers;
  const isStructural = physics === 'structural';
  const order = answers.order ?? (isStructural && preview.cad?.solids ? 2 : 1);

  async function submit() {
    if (!lengthUnit) throw formError('Choose the length unit of the file.');
    const preparation = { length_unit: lengthUnit, units, ...(physics !== 'own' && { physics }) };
    onStored(await storeMesh({ ...source, ...preparation, ...(preview.cad && { size, order }) }));
  }

  return (
    <FormDialog
      title={`Import ${source.name}`}
      submitLabel={preview.cad ? 'Mesh and import' : 'Import'}
      progress={<WorkProgress />}
      onSubmit={submit}
    >
      <OwningCase source={source} />
      <Contents preview={preview} />
      <hr />
      <ChoiceField
        label="Length unit"
        placeholder="Choose…"
        options={UNIT_OPTIONS}
        note={unitNote(preview)}
        {...field('lengthUnit')}
      />
      <RealSize preview={preview} answers={answers} />
      <ChoiceField
        label="Unit system"
        options={optionsOf(UNIT_SYSTEM_LABELS)}
        {...field('units')}
      />
      <ChoiceField
        label="Physics"
        options={[
          ...(preview.format === 'mdpa' ? optionsOf(OWN_TYPES) : []),
          ...optionsOf(PHYSICS_LABELS),
        ]}
        {...field('physics')}
      />
      {preview.cad && (
        <>
          <hr />
          <NumberField
            label="Element size"
            rule="positive"
            unit={lengthUnit ? LENGTH_UNITS[lengthUnit].symbol : "in the file's unit"}
            {...field('size')}
          />
          <OrderField isStructural={isStructural} {...field('order')} value={order} />
          {!Number.isNaN(size) && <CadEstimate source={source} size={size} order={order} />}
        </>
      )}
    </FormDialog>
  );
}
