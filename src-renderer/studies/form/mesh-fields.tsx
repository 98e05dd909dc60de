import type { MeshSummary } from '../../client/types';
import { ChoiceField, Row } from '../../shell/controls/fields';
import { optionsOf } from '../../shell/controls/choice';
import { TextBox } from './form-parts';
import type { StudyDraft } from './study-draft';

const WAYS = optionsOf({
  refinements: 'Halving every edge of this mesh',
  sizes: 'Remeshing its CAD at other sizes',
});
const LEVELS = [2, 3, 4, 5].map((id) => ({ id, label: `${id} meshes` }));

interface Field<Value> {
  value: Value;
  onChange(value: Value): void;
}

interface MeshFieldsProps {
  summary: MeshSummary | undefined;
  dimension: number;
  unit: string;
  meshing: Field<StudyDraft['meshing']>;
  levels: Field<number>;
  sizes: Field<string>;
}

/** A ratio of 1.5 keeps the finest mesh affordable, and is enough for an order. */
export function suggestSizes(summary: MeshSummary | undefined): string {
  const size = summary?.cad?.is_script === false && summary.cad.size;
  return size ? [1, 1.5, 2.25].map((by) => Number((size / by).toPrecision(3))).join(', ') : '';
}

export function MeshFields({ summary, dimension, unit, meshing, levels, sizes }: MeshFieldsProps) {
  const counts = Array.from({ length: levels.value }, (_, level) =>
    ((summary?.num_elements ?? 0) * 2 ** (dimension * level)).toLocaleString('en-US'),
  );
  const growth = summary ? `Up to ${counts.join(' → ')} elements. ` : '';
  return (
    <>
      <ChoiceField
        label="Refine by"
        options={WAYS.filter(({ id }) => id === 'refinements' || summary?.cad?.is_script === false)}
        {...meshing}
      />
      {meshing.value === 'refinements' ? (
        <ChoiceField
          label="Meshes"
          options={LEVELS}
          note={`${growth}An order and a GCI take three meshes.`}
          {...levels}
        />
      ) : (
        <Row label="Element sizes" note="An order and a GCI take three meshes.">
          <TextBox label="Element sizes" {...sizes} />
          <span className="soft">{unit}</span>
        </Row>
      )}
    </>
  );
}
