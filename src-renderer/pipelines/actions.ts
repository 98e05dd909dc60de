import type { PipelineEntry } from '../../src-main/pipelines/schema';
import { call } from '../client/call';
import { download } from '../client/download';
import type { Input } from '../client/types';
import { useCase } from '../stores/case';
import { openCase } from '../stores/case-actions';
import { openDocument, saveAllDocuments, showViewport } from '../stores/documents';
import { storeJobs } from '../stores/jobs';
import { closeDialog } from '../stores/layout';
import { showRun } from '../stores/results';
import { choosePipeline, refreshPipelines, usePipelines } from './store';

export type ArtifactName = { run_id: string; stage: string; name: string };

const PAGE_BYTES = 1024 * 1024;

export async function startPipeline(request: Input<'run_pipeline'>) {
  await saveAllDocuments();
  const { id, file, pipeline } = await call('run_pipeline', request);
  usePipelines.setState({ source: file ?? pipeline, runId: id, stage: null });
  refreshPipelines();
}

export async function copyExample(example: string, directory: string) {
  const created = await call('create_pipeline', { example, directory: directory || undefined });
  await openCase(created.case_dir);
  choosePipeline(created.file);
  refreshPipelines();
}

export async function editPipeline({ file, case_dir, error }: PipelineEntry) {
  if (!file) return;
  // The editor is part of an open case's workspace.
  if (!useCase.getState().description) await openCase(case_dir ?? file);
  await openDocument(file, Number(error?.details?.line) || undefined);
  closeDialog();
}

export async function showResults(job_id: string) {
  const job = await call('job_status', { job_id });
  await openCase(job.source_case_dir, job.parameters_file);
  storeJobs([job]);
  showViewport();
  showRun(job_id);
  closeDialog();
}

export async function downloadArtifact(artifact: ArtifactName) {
  const pages = [];
  for (let offset: number | null = 0; offset !== null;) {
    const request: Input<'get_pipeline_artifact'> = { ...artifact, offset, max_bytes: PAGE_BYTES };
    const { content = '', next_offset } = await call('get_pipeline_artifact', request);
    pages.push(content);
    offset = next_offset;
  }
  const [stem, extension] = artifact.name.split('.');
  download(`${artifact.stage} ${stem}`, extension, new Blob(pages));
}
