import { create } from 'zustand';
import { baseName } from '../client/paths';
import { designArguments, DesignFields, PLAIN_RUN } from '../design/run-fields';
import { Checkbox, NumberField, optionalNumber, Row, useFields } from '../shell/controls/fields';
import { FormDialog } from '../shell/controls/form-dialog';
import { useCase } from '../stores/case';
import { closeDialog, showPanel } from '../stores/layout';
import { startRunWith } from '../stores/run-actions';
import { executionArguments, ExecutionFields, useLastExecution } from './execution-fields';
import { ExternalInputsField, readExternalInputs } from './external-inputs';

const useLastOptions = create(() => ({
  isolate: true,
  threads: NaN,
  ranks: NaN,
}));

export function RunOptionsDialog() {
  const script = useCase((state) => state.description?.custom_script) ?? undefined;
  const [values, field] = useFields({
    ...useLastOptions.getState(),
    execution: useLastExecution.getState(),
    runsScript: false,
    outsideFiles: '',
    design: PLAIN_RUN,
  });
  const { isolate, threads, ranks, execution, runsScript, outsideFiles } = values;
  const isLocal = execution.executor === 'local';

  async function run() {
    const design = designArguments(values.design);
    useLastOptions.setState({ isolate, threads, ranks });
    useLastExecution.setState(execution);
    const options = {
      isolate,
      external_inputs: isolate ? readExternalInputs(outsideFiles) : undefined,
      script: runsScript ? script : undefined,
      omp_threads: optionalNumber(threads),
      mpi_ranks: isLocal ? optionalNumber(ranks) : undefined,
      ...executionArguments(execution),
      ...design,
    };
    await startRunWith(options, closeDialog);
    if (values.design.adapted || design.of) showPanel('design');
  }

  return (
    <FormDialog title="Run with options" submitLabel="Run" closeLabel="Cancel" onSubmit={run}>
      <ExecutionFields {...field('execution')} />
      {isLocal && (
        <NumberField
          label="MPI ranks"
          rule="count"
          placeholder="None"
          unit="For a case whose parallel type is MPI"
          {...field('ranks')}
        />
      )}
      <NumberField
        label="Threads"
        rule="count"
        placeholder={isLocal ? 'Automatic' : '1'}
        unit={isLocal ? 'For each rank' : 'For each task'}
        {...field('threads')}
      />
      <Row
        label="Folder"
        note={!isolate && "Output of earlier runs in the case's folder is replaced."}
      >
        <Checkbox label="Run an isolated copy, which can be run again" {...field('isolate')} />
      </Row>
      {isolate && <ExternalInputsField {...field('outsideFiles')} />}
      {script && (
        <Row
          label="Script"
          note="Without it the answer may differ. It runs as you: tick this only if you trust it."
        >
          <Checkbox label={`Run ${baseName(script)}`} {...field('runsScript')} />
        </Row>
      )}
      <DesignFields {...field('design')} />
    </FormDialog>
  );
}
