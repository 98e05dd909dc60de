// Tells the service what the window shows, so that an agent knows what "here" means.
import { call } from '../client/call';
import type { Input, ReportedView } from '../client/types';
import { cameraOf, useCamera } from '../stores/camera';
import { useComparison } from '../stores/comparison';
import { useContent, type ResultContent } from '../stores/content';
import { useLayout } from '../stores/layout';
import { usePicking } from '../stores/picking';
import { useProbe } from '../stores/probe';
import { sessionIdOf, shownJob, useResults } from '../stores/results';
import { useSweeps } from '../stores/sweeps';
import { useView } from '../stores/view';
import { useWorkbench } from '../stores/workbench';
import { appearanceOf } from '../viewer/appearance';
import { componentName, MAGNITUDE } from '../viewer/fields';
import { add, diagonalOf, scale } from '../viewer/vectors';
import { describeDisplay } from './display-choices';
import { modelParts } from './model-parts';

type Answer = Omit<Input<'view_report'>, 'state'>;

const REPORT_MILLISECONDS = 100;

function describeCamera(): ReportedView['camera'] {
  const state = useCamera.getState();
  if (!state.bounds) return null;
  const { focus, toEye, up, pixelsPerUnit } = cameraOf(state);
  return {
    position: add(focus, scale(toEye, 2 * (diagonalOf(state.bounds) || 1))),
    focal_point: focus,
    view_up: up,
    parallel_scale: state.size.height / 2 / pixelsPerUnit,
  };
}

function describeSelection(): ReportedView['selection'] {
  const { result } = useProbe.getState();
  const reading = result?.readings.at(0);
  if (result && reading) {
    const { kind, id = null } = result.target;
    return { kind, id, model_part: reading.modelPart, coordinates: reading.coordinates };
  }
  const { highlightedPart } = useView.getState();
  const part = modelParts().find(({ key }) => key === highlightedPart);
  return part ? { kind: 'part', id: null, model_part: part.fullName, coordinates: null } : null;
}

function describePicked(): ReportedView['picked'] {
  const { selection } = usePicking.getState();
  if (!selection) return null;
  const { path, kind, count, measure, picks } = selection;
  return { path, kind, count, measure, picks };
}

function describeResults(results: ResultContent | null) {
  const appearance = results && appearanceOf(results, useView.getState());
  const variable = results?.variable;
  const component = appearance?.component ?? MAGNITUDE;
  return {
    step: results?.frame.step ?? null,
    time: results?.frame.time ?? null,
    mode: results?.frame.mode ?? null,
    field: variable?.name ?? null,
    component: (variable && component !== MAGNITUDE && componentName(variable, component)) || null,
    range: appearance?.colorRange ?? null,
    warp_factor: appearance?.warpFactor ?? null,
  };
}

function describeView(): ReportedView {
  const { content } = useContent.getState();
  const results = content?.kind === 'results' ? content : null;
  const isFromFiles = results?.source.kind !== 'session';
  return {
    session_id: sessionIdOf(useResults.getState()),
    job_id: shownJob()?.job_id ?? null,
    files: content && isFromFiles ? content.pieces.map((piece) => piece.path) : [],
    ...describeResults(results),
    ...describeDisplay(results),
    filter: results?.filtering?.applied ?? null,
    camera: describeCamera(),
    selection: describeSelection(),
    picked: describePicked(),
    follow_agent: useLayout.getState().followsAgent,
  };
}

let reportedJson: string | null = null;
let lastReport: Promise<unknown> = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;

async function send(answer: Answer) {
  const state = describeView();
  const json = JSON.stringify(state);
  if (json === reportedJson && !answer.request_id) return;
  await call('view_report', { state, ...answer });
  reportedJson = json;
}

/** Reports take turns, so that an older one never overtakes a newer. */
export function reportView(answer: Answer = {}): Promise<void> {
  const report = lastReport.then(() => send(answer));
  lastReport = report.catch(() => undefined);
  return report;
}

function reportSoon() {
  timer ??= setTimeout(() => {
    timer = undefined;
    const { isLoaded, connection } = useWorkbench.getState();
    // A report that fails is sent again with the next change, or on reconnecting.
    if (isLoaded && connection === 'connected') reportView().catch(console.warn);
  }, REPORT_MILLISECONDS);
}

/** For a service that may have forgotten the last report. */
export function reportViewAfresh() {
  reportedJson = null;
  reportSoon();
}

export function startReportingView() {
  for (const store of [
    useContent,
    useComparison,
    useSweeps,
    useView,
    useCamera,
    useProbe,
    usePicking,
    useResults,
    useLayout,
  ]) {
    store.subscribe(reportSoon);
  }
  useWorkbench.subscribe((now, before) => {
    if (now.connection !== before.connection) reportViewAfresh();
  });
}
