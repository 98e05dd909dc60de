// Everything that the palette lists, a shortcut triggers or a toolbar button does.
import { call } from '../client/call';
import { joinPath } from '../client/paths';
import type { SessionStatus } from '../client/types';
import { DESIGN_ACTIONS } from '../design/actions';
import { MODEL_ACTIONS } from '../picking/model-actions';
import { MESH_ACTIONS } from '../meshing/mesh-actions';
import { createReport, reportableRun } from '../report/report-actions';
import { REPRODUCE_ACTIONS } from '../runs/reproduce-actions';
import { SETUP_ACTIONS } from '../setup/setup-actions';
import { fitCamera, viewFrom } from '../stores/camera';
import { hasCase, refreshDescription, useCase } from '../stores/case';
import { chooseCase } from '../stores/case-actions';
import { useContent } from '../stores/content';
import { openDocument, saveAllDocuments, saveDocument } from '../stores/documents';
import { useDocuments } from '../stores/documents';
import { showDialog, showPanel, toggleLayout, toggleTheme, useLayout } from '../stores/layout';
import { hasResults, shownSession, useResults } from '../stores/results';
import { cancellableJob, cancelRun, runCase } from '../stores/run-actions';
import { advance, advanceTo, closeSession, pauseSession } from '../stores/session-actions';
import { startSession } from '../stores/session-actions';
import { canAdvance, isLive, isSound } from '../stores/session-facts';
import { goToFrame, goToLastFrame, stepFrames, togglePlaying } from '../stores/timeline';
import { attempt } from '../stores/toasts';
import { useView } from '../stores/view';
import { useWorkbench } from '../stores/workbench';
import { STUDY_ACTIONS } from '../studies/actions';
import { showsEdges } from '../viewer/appearance';
import type { ViewName } from '../viewer/camera';
import { DISPLAY_ACTIONS } from '../viewer/display-actions';
import { FOCUS_ACTIONS } from './focus-actions';

export interface Action {
  title: string;
  /** `Mod` is Ctrl, or Cmd on a Mac. */
  shortcut?: string;
  isAvailable?(): boolean;
  run(): unknown;
}

const hasFrames = () => (useResults.getState().source?.frames.length ?? 0) > 0;

function canRun(): boolean {
  const state = useWorkbench.getState().kratos?.state;
  return hasCase() && state !== 'missing' && state !== 'installing';
}

async function editParameters() {
  const { description } = useCase.getState();
  if (description) await openDocument(joinPath(description.case_dir, description.parameters_file));
}

function validate() {
  refreshDescription();
  showPanel('problems');
}

async function offerUpgrade() {
  await saveAllDocuments();
  showDialog('upgrade');
}

function save() {
  const { activePath } = useDocuments.getState();
  return activePath ? saveDocument(activePath) : saveAllDocuments();
}

async function toggleSplit() {
  if (useDocuments.getState().activePath) return toggleLayout('isSplit');
  useLayout.setState({ isSplit: true });
  await editParameters();
}

function toggleEdges() {
  const { content } = useContent.getState();
  useView.setState((view) => ({ showsEdges: !showsEdges(content, view.showsEdges) }));
}

function showWatchDialog() {
  // It offers the variables of the live picture.
  useView.setState({ mode: 'results' });
  showDialog('add-watch');
}

function viewAction(name: ViewName, shortcut: string): Action {
  const title = name === 'Isometric' ? 'Isometric view' : `View from ${name}`;
  return { title, shortcut, isAvailable: hasCase, run: () => viewFrom(name) };
}

function frameAction(title: string, shortcut: string, run: () => void): Action {
  return { title, shortcut, isAvailable: hasFrames, run };
}

function sessionAction(action: Action, suits: (session: SessionStatus) => boolean): Action {
  function isSuited() {
    const session = shownSession();
    return session !== undefined && suits(session);
  }
  return { ...action, isAvailable: isSuited };
}

export const ACTIONS = {
  run: { title: 'Run the case', shortcut: 'Mod+Enter', isAvailable: canRun, run: runCase },
  runWithOptions: {
    title: 'Run with options…',
    isAvailable: canRun,
    run: () => showDialog('run-options'),
  },
  cancel: {
    title: 'Cancel the run',
    shortcut: 'Mod+.',
    isAvailable: () => cancellableJob() !== undefined,
    run: cancelRun,
  },
  startSession: {
    title: 'Start a live session',
    shortcut: 'Mod+Shift+Enter',
    isAvailable: canRun,
    run: startSession,
  },
  playSession: sessionAction(
    { title: 'Play the solver', shortcut: 'F8', run: () => advanceTo() },
    canAdvance,
  ),
  pauseSession: sessionAction(
    { title: 'Pause the solver', shortcut: 'F6', run: pauseSession },
    (session) => session.advancing !== null,
  ),
  stepSession: sessionAction(
    { title: 'Solve one step', shortcut: 'F10', run: () => advance({ steps: 1 }) },
    canAdvance,
  ),
  addWatch: sessionAction({ title: 'Add a watch…', run: showWatchDialog }, isSound),
  closeSession: sessionAction({ title: 'Close the session', run: closeSession }, isLive),
  ...REPRODUCE_ACTIONS,
  createReport: {
    title: 'Create a report of the run',
    isAvailable: () => reportableRun() !== undefined,
    run: () => createReport(reportableRun()),
  },
  pipelines: { title: 'Pipelines…', run: () => showDialog('pipelines') },
  toggleFollow: { title: 'Follow the agent, or stop', run: () => toggleLayout('followsAgent') },
  newCase: { title: 'New case…', run: () => showDialog('new-case') },
  openCase: { title: 'Open a case folder…', shortcut: 'Mod+O', run: chooseCase },
  openByPath: { title: 'Open a case by its path…', run: () => showDialog('open-folder') },
  closeCase: { title: 'Close the case', isAvailable: hasCase, run: () => call('case_close', {}) },
  validate: { title: 'Validate the case', isAvailable: hasCase, run: validate },
  upgrade: { title: 'Upgrade an old case…', isAvailable: hasCase, run: offerUpgrade },
  ...MESH_ACTIONS,
  ...SETUP_ACTIONS,
  ...STUDY_ACTIONS,
  ...DESIGN_ACTIONS,
  editParameters: {
    title: 'Edit the parameters file',
    shortcut: 'Mod+E',
    isAvailable: hasCase,
    run: editParameters,
  },
  save: { title: 'Save', shortcut: 'Mod+S', isAvailable: hasCase, run: save },
  connectAgent: { title: 'Connect an agent…', run: () => showDialog('connect-agent') },
  ...FOCUS_ACTIONS,
  fit: { title: 'Fit the model', shortcut: 'F', isAvailable: hasCase, run: fitCamera },
  viewX: viewAction('+X', 'X'),
  viewY: viewAction('+Y', 'Y'),
  viewZ: viewAction('+Z', 'Z'),
  viewMinusX: viewAction('−X', 'Shift+X'),
  viewMinusY: viewAction('−Y', 'Shift+Y'),
  viewMinusZ: viewAction('−Z', 'Shift+Z'),
  viewIsometric: viewAction('Isometric', 'I'),
  toggleEdges: { title: 'Mesh edges', shortcut: 'E', isAvailable: hasCase, run: toggleEdges },
  ...MODEL_ACTIONS,
  toggleWarp: {
    title: 'Deformed shape',
    shortcut: 'W',
    isAvailable: () => hasResults(useResults.getState()),
    run: () => useView.setState(({ isWarped }) => ({ isWarped: !isWarped })),
  },
  ...DISPLAY_ACTIONS,
  play: frameAction('Play or pause', 'P', togglePlaying),
  firstFrame: frameAction('First frame', '[', () => goToFrame(0)),
  previousFrame: frameAction('Previous frame', ',', () => stepFrames(-1)),
  nextFrame: frameAction('Next frame', '.', () => stepFrames(1)),
  lastFrame: frameAction('Last frame', ']', goToLastFrame),
  toggleSplit: {
    title: 'Editor beside the viewport',
    shortcut: 'Mod+\\',
    isAvailable: hasCase,
    run: toggleSplit,
  },
  toggleSidebar: {
    title: 'Toggle the case tree',
    shortcut: 'Mod+B',
    isAvailable: hasCase,
    run: () => toggleLayout('showsSidebar'),
  },
  togglePanel: {
    title: 'Toggle the bottom panel',
    shortcut: 'Mod+J',
    isAvailable: hasCase,
    run: () => toggleLayout('showsPanel'),
  },
  toggleActivity: {
    title: 'Toggle the activity feed',
    shortcut: 'Mod+Shift+B',
    run: () => toggleLayout('showsActivity'),
  },
  toggleTheme: { title: 'Switch between the light and dark themes', run: toggleTheme },
  help: { title: 'Help: search the manual', shortcut: 'F1', run: () => showDialog('help') },
  palette: { title: 'Show all commands', shortcut: 'Mod+K', run: () => showDialog('palette') },
} satisfies Record<string, Action>;

export type ActionId = keyof typeof ACTIONS;

export function isAvailable(action: Action): boolean {
  return action.isAvailable?.() ?? true;
}

export function perform(action: Action) {
  if (isAvailable(action)) attempt(Promise.resolve(action.run()));
}
