import type { UnitSystem } from '../../client/types';
import { useQuery } from '../../client/use-query';
import { createCase } from '../../stores/case-actions';
import { closeDialog } from '../../stores/layout';
import { UNIT_SYSTEM_LABELS } from '../../viewer/units';
import { optionsOf } from '../controls/choice';
import { ChoiceField, Row, useFields } from '../controls/fields';
import { ErrorNotice, FormDialog } from '../controls/form-dialog';

/** No stored mesh has this name, since it has no extension. */
const DEMO_MESH = 'demo';

function titleOf(template: string): string {
  return template.replaceAll('_', ' ').replace(/^./, (letter) => letter.toUpperCase());
}

export function NewCaseDialog() {
  const { data: templates, error } = useQuery('list_templates', {});
  const meshes = useQuery('list_meshes', {}).data?.meshes ?? [];
  const [values, field] = useFields({
    template: 'structural_static',
    mesh: DEMO_MESH,
    dimension: 2,
    units: 'SI' as UnitSystem,
    folder: '',
  });
  const template = templates?.[values.template];
  const dimensions = [template?.dimensions ?? []].flat().map(Number);
  const dimension = dimensions.includes(values.dimension) ? values.dimension : dimensions[0];
  const stored = meshes.find(({ name }) => name === values.mesh);

  async function create() {
    const mesh = stored
      ? { mesh: stored.name }
      : { create_demo_mesh: true, overrides: { domain_size: dimension } };
    await createCase({
      template: values.template,
      directory: values.folder.trim() || undefined,
      units: stored?.units ?? values.units,
      ...mesh,
    });
    closeDialog();
  }

  return (
    <FormDialog
      title="New case"
      submitLabel="Create"
      canSubmit={Boolean(template)}
      onSubmit={create}
    >
      {error && <ErrorNotice error={error} />}
      <ChoiceField
        label="Analysis"
        note={template && String(template.description)}
        options={Object.keys(templates ?? {}).map((id) => ({ id, label: titleOf(id) }))}
        {...field('template')}
      />
      <ChoiceField
        label="Mesh"
        note={!stored && 'The Mesh menu replaces it later.'}
        options={[
          { id: DEMO_MESH, label: 'A small demo mesh' },
          ...meshes.map(({ name }) => ({ id: name, label: name })),
        ]}
        {...field('mesh')}
      />
      {!stored && (
        <ChoiceField
          label="Dimension"
          options={dimensions.map((id) => ({ id, label: `${id}D` }))}
          {...field('dimension')}
          value={dimension ?? null}
        />
      )}
      {!stored?.units && (
        <ChoiceField label="Units" options={optionsOf(UNIT_SYSTEM_LABELS)} {...field('units')} />
      )}
      <Row label="Folder">
        <input
          className="input form-text"
          aria-label="Folder"
          placeholder="A new one in the workbench's home"
          spellCheck={false}
          value={values.folder}
          onChange={(event) => field('folder').onChange(event.target.value)}
        />
      </Row>
    </FormDialog>
  );
}
