// Carries out an agent's view_set. What cannot be shown throws, naming what can.
import { call } from '../client/call';
import type { ViewRequest } from '../client/types';
import { applyFilter } from '../filters/apply-filter';
import { cameraOf, fitCamera, useCamera, viewFrom } from '../stores/camera';
import { useCase } from '../stores/case';
import { openCase } from '../stores/case-actions';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { showViewport } from '../stores/documents';
import { storeJobs } from '../stores/jobs';
import { useLayout } from '../stores/layout';
import { probeKindOf, useProbe } from '../stores/probe';
import { hasResults, useResults } from '../stores/results';
import { revealJob } from '../stores/run-actions';
import { revealSession } from '../stores/session-actions';
import { storeUnknownSessions } from '../stores/sessions';
import { goToFrame } from '../stores/timeline';
import { showVariable, useView } from '../stores/view';
import { isVector, MAGNITUDE, variableKey } from '../viewer/fields';
import { cross, normalize, subtract } from '../viewer/vectors';
import { applyDisplay } from './display-choices';
import { modelParts } from './model-parts';
import { settlePicture, settleProbe, settleRange } from './settle';

const NAMED_VIEWS = { iso: 'Isometric', xy: '+Z', xz: '−Y', yz: '+X' } as const;

function refuse(problem: string, alternatives: (string | number)[]): never {
  throw new Error(`${problem} There are: ${[...new Set(alternatives)].join(', ') || 'none'}.`);
}

async function showSource({ case_dir, session_id, job_id }: ViewRequest) {
  if (session_id) {
    const session = await call('session_status', { session_id });
    storeUnknownSessions([session]);
    await revealSession(session);
  } else if (job_id) {
    const job = await call('job_status', { job_id });
    storeJobs([job]);
    await revealJob(job);
  } else if (case_dir && case_dir !== useCase.getState().description?.case_dir) {
    await openCase(case_dir, undefined, { unprompted: true });
  }
  if (!useCase.getState().description) throw new Error('No case is open. Give case_dir.');
}

async function showResults(): Promise<ResultContent> {
  if (hasResults(useResults.getState())) useView.setState({ mode: 'results' });
  await settlePicture();
  const state = useContent.getState();
  const results = selectResults(state);
  if (results) return results;
  throw new Error(state.error?.message ?? 'No results are on show. Give job_id or session_id.');
}

async function showFrame({ step, time, mode }: ViewRequest) {
  if (step === undefined && time === undefined && mode === undefined) return;
  const { source } = await showResults();
  if (source.kind === 'session') {
    throw new Error('A live session shows only its present state. session_rewind goes back.');
  }
  const fitting = source.frames.filter(
    (frame) => (step ?? frame.step) === frame.step && (mode ?? frame.mode) === frame.mode,
  );
  if (fitting.length === 0) {
    const key = mode === undefined ? 'step' : 'mode';
    const known = source.frames.flatMap((frame) => frame[key] ?? []);
    const listed = known.length > 20 ? [...known.slice(0, 10), '…', ...known.slice(-10)] : known;
    refuse(`No result has that ${key}.`, listed);
  }
  const distances = fitting.map((frame) => Math.abs((frame.time ?? Infinity) - (time ?? 0)));
  const least = distances.reduce((a, b) => Math.min(a, b));
  if (time !== undefined && least === Infinity) throw new Error('These results have no times.');
  goToFrame(source.frames.indexOf(fitting[time === undefined ? 0 : distances.indexOf(least)]));
}

async function showField({ field, component, select }: ViewRequest) {
  if (field === undefined && component === undefined) return;
  const { variables, variable: present } = await showResults();
  const wanted = field ?? present?.name ?? '';
  // DISPLACEMENT_Y is how Kratos names a component.
  const [, stem, suffix] = /^(.*)_([XYZ]{1,2})$/.exec(wanted) ?? [];
  const isWhole = variables.some(({ name }) => name === wanted);
  const named = variables.filter(({ name }) => name === (isWhole ? wanted : stem));
  const association = select?.element_id === undefined ? 'point' : 'cell';
  const variable = field
    ? (named.find((each) => each.association === association) ?? named[0])
    : present;
  if (!variable)
    refuse(
      `There is no field ${wanted}.`,
      variables.map(({ name }) => name),
    );

  const names = [...(isVector(variable) ? ['magnitude'] : []), ...variable.component_names];
  const asked = component ?? (isWhole ? undefined : suffix);
  const chosen = names.find((name) => name.toLowerCase() === asked?.toLowerCase());
  if (asked && !chosen) refuse(`${variable.name} has no component ${asked}.`, names);
  showVariable(variableKey(variable));
  if (!chosen) return;
  const index = chosen === 'magnitude' ? MAGNITUDE : variable.component_names.indexOf(chosen);
  useView.setState({ component: index });
}

function selectPart(name: string) {
  const parts = modelParts();
  const part = parts.find(({ fullName }) => `.${fullName}`.endsWith(`.${name}`));
  if (!part)
    refuse(
      `There is no part ${name}.`,
      parts.map(({ fullName }) => fullName),
    );
  useView.setState({ mode: 'model', highlightedPart: part.key, probe: null });
  useCase.setState({ selection: `part:${part.key}` });
}

async function showSelection({
  node_id,
  element_id,
  model_part,
}: NonNullable<ViewRequest['select']>) {
  const id = node_id ?? element_id;
  if (id === undefined) {
    if (model_part) selectPart(model_part);
    else useView.setState({ probe: null, highlightedPart: null });
    return;
  }
  const kind = node_id === undefined ? 'element' : 'node';
  const { probe, livePick } = useView.getState();
  await (kind === 'element' ? showResults() : settlePicture());
  const { content } = useContent.getState();
  const root = model_part?.split('.')[0];
  const piece = content?.pieces.findIndex(({ modelPart }) => modelPart === root) ?? -1;
  try {
    useView.setState({ livePick: kind });
    if (!content) throw new Error('No mesh is on show.');
    if (probeKindOf(content) !== kind) {
      const variables = content.kind === 'results' ? content.variables : [];
      const fitting = variables.filter(
        (each) => (each.association === 'cell') === (kind === 'element'),
      );
      refuse(
        `Selecting this needs a field stored by ${kind}.`,
        fitting.map(({ name }) => name),
      );
    }
    useView.setState({ probe: { kind, id, piece: piece < 0 ? undefined : piece } });
    await settleProbe();
    const { result } = useProbe.getState();
    if (!result?.readings.length)
      throw new Error(result?.error?.message ?? `There is no ${kind} ${id}.`);
  } catch (error) {
    // A wrong id must not cost the engineer their own selection.
    useView.setState({ probe, livePick });
    throw error;
  }
}

/** Checks a camera now, and gives the way to go there, which may have to wait. */
export function planCamera(camera: NonNullable<ViewRequest['camera']>): () => void {
  if (camera === 'fit') return fitCamera;
  if (typeof camera === 'string') return () => viewFrom(NAMED_VIEWS[camera]);
  const toEye = normalize(subtract(camera.position, camera.focal_point));
  const up = normalize(cross(toEye, cross(camera.view_up, toEye)));
  if (!up.every(Number.isFinite)) {
    throw new Error('position must differ from focal_point, and view_up not lie along that line.');
  }
  return () => {
    const state = useCamera.getState();
    const pixelsPerUnit = camera.parallel_scale
      ? state.size.height / 2 / camera.parallel_scale
      : cameraOf(state).pixelsPerUnit;
    useCamera.setState({ manual: { toEye, up, focus: camera.focal_point, pixelsPerUnit } });
  };
}

/** All of a request but its camera. */
export async function applyView(request: ViewRequest) {
  await showSource(request);
  await settlePicture();
  await showFrame(request);
  await showField(request);
  await applyDisplay(request, showResults);
  await applyFilter(request, showResults);
  const { warp_factor: factor, select } = request;
  if (factor !== undefined) useView.setState({ isWarped: factor > 0, warpFactor: factor || null });
  if (select) await showSelection(select);
  if (!useLayout.getState().isSplit && !isTyping()) showViewport();
  await settlePicture();
  await settleRange();
}

/** Taking the editor away would turn the next keystrokes into shortcuts. */
function isTyping(): boolean {
  return Boolean(document.activeElement?.closest('.monaco-editor'));
}
