import { useState } from 'react';
import { call } from '../client/call';
import { baseName } from '../client/paths';
import type { CaseDescription } from '../client/types';
import { useQuery } from '../client/use-query';
import { optionsOf } from '../shell/controls/choice';
import { ChoiceField, Row } from '../shell/controls/fields';
import { formError } from '../shell/controls/form-dialog';
import { formatSetting } from '../shell/tree/tree-node';
import { useCase } from '../stores/case';
import { closeForm, parametersPathOf, type Material } from '../stores/setup';
import {
  elementTypesOf,
  MATERIAL_LABELS,
  needsOf,
  physicsOfMaterial,
  PLANE_LAWS,
  suitsPhysics,
} from './material-fields';
import { usePlace } from './place';
import { PlaceField } from './place-field';
import { QuantityField } from './quantity-field';
import { saveChange } from './save-change';
import { SetupPanel } from './setup-panel';
import { UnitsQuestion } from './units-question';

interface MaterialFormProps {
  description: CaseDescription;
  edited?: Material;
}

const labelOf = (variable: string) => MATERIAL_LABELS[variable] ?? variable;

export function MaterialForm({ description, edited }: MaterialFormProps) {
  const files = description.json_files.filter((each) => each !== parametersPathOf(description));
  const [file, setFile] = useState(edited?.file ?? (files.length === 1 ? files[0] : null));
  const [preset, setPreset] = useState<string | null>(null);
  const [planeLaw, setPlaneLaw] = useState<string | null>(null);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const { data: presets = {} } = useQuery('list_material_presets', {
    units: description.units ?? 'SI',
  });

  const inFile = description.materials.filter((each) => each.file === file);
  const place = usePlace('body', edited?.model_part ?? inFile.at(0)?.model_part ?? null);
  const present = place.picked
    ? undefined
    : inFile.findLast((each) => each.model_part === place.part);
  const physics = physicsOfMaterial(inFile.at(0)?.variables ?? {}, description.analysis_type);
  const elementTypes = elementTypesOf(
    useCase((state) => state.meshes),
    place.picked ? null : place.part,
  );
  const needs = needsOf(physics, elementTypes, description.solver?.domain_size ?? 3);
  const lawIfNew = needs.law ?? inFile.at(0)?.constitutive_law;
  const keptLaw = present && (!preset || needs.isPlaneSolid) ? present.constitutive_law : lawIfNew;
  const law = planeLaw ?? keptLaw ?? null;
  const hasPlaneChoice = needs.isPlaneSolid && (law === null || law in PLANE_LAWS);
  const required = [
    ...needs.variables,
    ...(needs.isPlaneSolid && law?.includes('PlaneStress') ? ['THICKNESS'] : []),
  ];

  const values = { ...present?.variables, ...(preset && presets[preset].variables) };
  const numeric = Object.keys(values).filter((name) => typeof values[name] === 'number');
  const shown = [
    ...new Set([...required, ...(needs.isPlaneSolid ? ['THICKNESS'] : []), ...numeric]),
  ];
  const textOf = (name: string) => typed[name] ?? formatSetting(values[name] ?? '');
  const offered = Object.entries(presets).filter(
    ([, { constitutive_law, variables }]) =>
      constitutive_law === null && suitsPhysics(variables, physics),
  );

  function choosePreset(name: string) {
    setPreset(name);
    setTyped(
      Object.fromEntries(
        Object.entries(typed).filter(([key]) => !(key in presets[name].variables)),
      ),
    );
  }

  async function save() {
    if (!file)
      throw formError(
        files.length > 0 ? 'Choose the materials file.' : 'The case names no materials file.',
      );
    if (hasPlaneChoice && !law) throw formError('Choose plane stress or plane strain.');
    const isNeeded = (name: string) =>
      required.includes(name) && (!present || name in values || name === 'THICKNESS');
    const missing = shown.find((name) => isNeeded(name) && textOf(name).trim() === '');
    if (missing) throw formError(`${labelOf(missing)} must be filled in.`);
    const changed = shown
      .filter((name) => name in typed)
      .map((name) => [name, typed[name].trim() || null]);
    await saveChange('Set the material.', async () => {
      const { part, warnings } = await place.resolve();
      const reply = await call('materials_set_property', {
        materials_file: file,
        model_part_name: part,
        constitutive_law: law,
        variables: { ...(preset && presets[preset].variables), ...Object.fromEntries(changed) },
      });
      return { warnings: [...warnings, ...reply.warnings] };
    });
    closeForm();
  }

  return (
    <SetupPanel title="Material" submitLabel={present ? 'Save' : 'Add'} onSubmit={save}>
      <UnitsQuestion
        description={description}
        takesTemperature={shown.includes('REFERENCE_TEMPERATURE')}
      />
      {!edited && files.length > 1 && (
        <ChoiceField
          label="File"
          placeholder="Choose…"
          note="Each stage or solver names its materials file."
          options={files.map((id) => ({ id, label: baseName(id) }))}
          value={file}
          onChange={setFile}
        />
      )}
      <PlaceField place={place} />
      {description.units && (
        <ChoiceField
          label="Preset"
          placeholder="Fill in from…"
          options={offered.map(([id, each]) => ({ id, label: each.description }))}
          value={preset}
          onChange={choosePreset}
        />
      )}
      {hasPlaneChoice ? (
        <ChoiceField
          label="Model"
          placeholder="Choose…"
          options={optionsOf<string>(PLANE_LAWS)}
          value={law}
          onChange={setPlaneLaw}
        />
      ) : (
        law && (
          <Row label="Law">
            <span className="soft selectable">{law}</span>
          </Row>
        )
      )}
      <hr />
      {shown.map((name) => (
        <QuantityField
          key={name}
          label={labelOf(name)}
          variable={name}
          value={textOf(name)}
          onChange={(text) => setTyped({ ...typed, [name]: text })}
        />
      ))}
    </SetupPanel>
  );
}
