import { create } from 'zustand';
import { call, describeError } from '../client/call';
import type { ErrorDescription } from '../client/types';
import { showDialog } from '../stores/layout';
import { shownJob, shownSession } from '../stores/results';
import { isSound } from '../stores/session-facts';

type RunName = { job_id: string } | { session_id: string };

interface Report {
  run?: RunName;
  /** Both are absent while it is being written. */
  written?: { file: string; page: string };
  error?: ErrorDescription;
}

export const useReport = create<Report>(() => ({}));

export function reportableRun(): RunName | undefined {
  const [job, session] = [shownJob(), shownSession()];
  if (job) return { job_id: job.job_id };
  return session && isSound(session) ? { session_id: session.session_id } : undefined;
}

async function write(run: RunName): Promise<Report> {
  try {
    const { output_file: file } = await call('report_create', run);
    return { run, written: { file, page: (await call('file_read', { path: file })).text } };
  } catch (error) {
    return { run, error: describeError(error) };
  }
}

export async function createReport(run: RunName | undefined) {
  if (!run) return;
  useReport.setState({ run }, true);
  showDialog('report');
  const report = await write(run);
  // Another may have been asked for meanwhile.
  if (useReport.getState().run === run) useReport.setState(report, true);
}
