import { useCallback, useState } from 'react';
import { call, ServiceError } from '../../client/call';
import type { CaseDescription } from '../../client/types';
import {
  executionArguments,
  ExecutionFields,
  useLastExecution,
} from '../../execution/execution-fields';
import { ExternalInputsField, readExternalInputs } from '../../execution/external-inputs';
import { optionsOf } from '../../shell/controls/choice';
import { Notice } from '../../shell/controls/feedback';
import { ChoiceField, NumberField, useFields } from '../../shell/controls/fields';
import { FormDialog, formError } from '../../shell/controls/form-dialog';
import { Segments } from '../../shell/controls/segments';
import { formatCount } from '../../shell/format';
import { useCase } from '../../stores/case';
import { closeDialog } from '../../stores/layout';
import { unitOf } from '../../viewer/units';
import { showStudy } from '../actions';
import { storeStudy } from '../store';
import { newAxis } from './axis-draft';
import { AxisList } from './axis-fields';
import { Reading } from './form-parts';
import { MeshFields, suggestSizes } from './mesh-fields';
import { useStudyForm } from './opening';
import { responseChoices, toResponse } from './response-draft';
import { ResponseList } from './response-fields';
import { specificationOf, variantCount, type StudyDraft } from './study-draft';
import './study-dialog.css';

const KINDS = optionsOf({
  parameter: 'Sweep',
  latin_hypercube: 'Latin hypercube',
  mesh: 'Mesh convergence',
});
const COMBINATIONS = optionsOf({
  product: 'Every combination',
  zip: 'Paired: first with first, and so on',
});

function StudyForm({ description }: { description: CaseDescription }) {
  const start = useStudyForm();
  const summary = useCase((state) => state.meshes.at(0)?.summary);
  const [choices] = useState(() => responseChoices(description));
  const [responses, setResponses] = useState([choices.first]);
  const [concurrency, setConcurrency] = useState(2);
  const [execution, setExecution] = useState(useLastExecution.getState);
  const [outsideFiles, setOutsideFiles] = useState('');
  const [draft, field] = useFields<StudyDraft>({
    kind: start.kind,
    axes: start.values.slice(0, 1).map(newAxis),
    combination: 'product',
    samples: 20,
    seed: 1,
    meshing: suggestSizes(summary) ? 'sizes' : 'refinements',
    levels: 3,
    sizes: suggestSizes(summary),
  });
  const { kind, axes } = draft;

  const readCount = useCallback(async () => {
    const count = variantCount(await specificationOf(draft, description));
    return `${formatCount(count, 'variant')}, each run on a copy of the case as it is now.`;
  }, [draft, description]);

  async function readForm() {
    const specification = await specificationOf(draft, description);
    variantCount(specification);
    const measured = responses.map(toResponse);
    const repeated = measured.find(({ name }, at) =>
      measured.slice(0, at).some((earlier) => earlier.name === name),
    );
    if (repeated) throw new Error(`${repeated.name} is measured twice. Change or remove one.`);
    return { specification, responses: measured };
  }

  async function submit() {
    const request = await readForm().catch((error: Error) => {
      throw error instanceof ServiceError ? error : formError(error.message);
    });
    const { case_dir, parameters_file } = description;
    const study = await call('study_start', {
      ...request,
      ...executionArguments(execution),
      case_dir,
      parameters_file,
      external_inputs: readExternalInputs(outsideFiles),
      max_concurrency: concurrency,
    });
    useLastExecution.setState(execution);
    storeStudy(study);
    showStudy(study.study_id);
    closeDialog();
  }

  return (
    <FormDialog
      title="New study"
      width={680}
      submitLabel="Start the study"
      closeLabel="Cancel"
      onSubmit={submit}
      progress={<Notice tone="busy" title="Building and checking every variant…" />}
      actions={() => <Reading read={readCount} />}
    >
      <div className="study-form">
        <Segments label="Kind of study" options={KINDS} {...field('kind')} />
        <h3>Vary</h3>
        {kind === 'mesh' ? (
          <MeshFields
            summary={summary}
            dimension={description.solver?.domain_size ?? 3}
            unit={unitOf('LENGTH', description)}
            meshing={field('meshing')}
            levels={field('levels')}
            sizes={field('sizes')}
          />
        ) : (
          <AxisList
            values={start.values}
            description={description}
            isSampled={kind === 'latin_hypercube'}
            {...field('axes')}
          />
        )}
        {kind === 'parameter' && axes.length > 1 && (
          <ChoiceField label="Combine" options={COMBINATIONS} {...field('combination')} />
        )}
        {kind === 'latin_hypercube' && (
          <>
            <NumberField label="Samples" rule="count" {...field('samples')} />
            <NumberField
              label="Seed"
              rule="count"
              unit="The same seed gives the same samples."
              {...field('seed')}
            />
          </>
        )}
        <h3>Measure</h3>
        <ResponseList choices={choices} value={responses} onChange={setResponses} />
        <hr />
        <ExecutionFields value={execution} onChange={setExecution} />
        <NumberField
          label="At once"
          rule="count"
          unit={execution.executor === 'local' ? 'variants, as far as cores are free' : 'variants'}
          value={concurrency}
          onChange={setConcurrency}
        />
        <ExternalInputsField value={outsideFiles} onChange={setOutsideFiles} />
      </div>
    </FormDialog>
  );
}

export function StudyDialog() {
  const description = useCase((state) => state.description);
  return description && <StudyForm description={description} />;
}
