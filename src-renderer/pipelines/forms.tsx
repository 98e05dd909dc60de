import type { PipelineEntry } from '../../src-main/pipelines/schema';
import { call } from '../client/call';
import {
  executionArguments,
  ExecutionFields,
  useLastExecution,
} from '../execution/execution-fields';
import { Checkbox, Row, TextField, useFields } from '../shell/controls/fields';
import { formError, FormDialog } from '../shell/controls/form-dialog';
import { copyExample, startPipeline } from './actions';
import { choosePipeline, refreshPipelines, sourceOf } from './store';

type Closable = { onClose(): void };

export function RunOptionsDialog({ entry, onClose }: Closable & { entry: PipelineEntry }) {
  const [values, field] = useFields({
    isAnew: false,
    run_script: false,
    isPlaced: false,
    execution: useLastExecution.getState(),
  });
  const { isAnew, run_script, isPlaced, execution } = values;
  const request = { pipeline: sourceOf(entry), use_cache: !isAnew, run_script };

  async function run() {
    await startPipeline({ ...request, ...(isPlaced && executionArguments(execution)) });
    if (isPlaced) useLastExecution.setState(execution);
    onClose();
  }

  return (
    <FormDialog
      title={`Run ${entry.name}`}
      submitLabel="Run"
      closeLabel="Cancel"
      canSubmit={run_script || !entry.runs_script}
      onSubmit={run}
      onClose={onClose}
    >
      <Row label="Cache">
        <Checkbox label="Compute every stage anew" {...field('isAnew')} />
      </Row>
      {entry.runs_script && (
        <Row label="Scripts" note="A .geo file is a program. Allow only one that you trust.">
          <Checkbox label="Allow its .geo files to run" {...field('run_script')} />
        </Row>
      )}
      <Row label="Solvers">
        <Checkbox label="Override where the file says they run" {...field('isPlaced')} />
      </Row>
      {isPlaced && <ExecutionFields {...field('execution')} />}
    </FormDialog>
  );
}

export function CopyDialog({ example, onClose }: Closable & { example: string }) {
  const [{ folder }, field] = useFields({ folder: '' });
  return (
    <FormDialog
      title={`Copy ${example}`}
      hint="The folder gets the pipeline and its case, for you to change. It is then opened."
      submitLabel="Copy"
      onSubmit={() => copyExample(example, folder.trim()).then(onClose)}
      onClose={onClose}
    >
      <TextField
        label="Folder"
        placeholder="A new one in the workbench's home"
        {...field('folder')}
      />
    </FormDialog>
  );
}

export function FolderDialog(props: Closable & { onChoose(folder: string): void }) {
  const [{ folder }, field] = useFields({ folder: '' });
  async function look() {
    const directory = folder.trim();
    const {
      files_in_directory: [first],
    } = await call('list_pipelines', { directory });
    if (!first) throw formError('It holds no pipeline.', 'Their names end in .pipeline.json.');
    props.onChoose(directory);
    choosePipeline(first);
    refreshPipelines();
    props.onClose();
  }
  return (
    <FormDialog
      title="Pipelines of a folder"
      submitLabel="Look"
      onSubmit={look}
      onClose={props.onClose}
    >
      <TextField label="Folder" {...field('folder')} />
    </FormDialog>
  );
}
