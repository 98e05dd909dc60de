import {
  Bot,
  CircleHelp,
  FolderOpen,
  House,
  Moon,
  PanelBottom,
  PanelLeft,
  PanelRight,
  Play,
  Radio,
  Search,
  SlidersHorizontal,
  Square,
  Sun,
  Workflow,
} from 'lucide-react';
import type { CaseDescription } from '../client/types';
import iconUrl from '../icon.svg';
import { MeshMenu } from '../meshing/mesh-menu';
import { useCase } from '../stores/case';
import { openCase } from '../stores/case-actions';
import { isActive } from '../stores/job-facts';
import { jobsOfCase, useJobs } from '../stores/jobs';
import { useLayout } from '../stores/layout';
import { useRunRequest } from '../stores/run-actions';
import { attempt } from '../stores/toasts';
import { useWorkbench } from '../stores/workbench';
import { ActionButton } from './action-button';
import { ACTIONS, perform } from './actions';
import { Button, IconButton } from './controls/button';
import { Choice } from './controls/choice';
import { RunNotice } from './run-notice';
import { shortcutLabel } from './shortcuts';
import './title-bar.css';

function CaseControls({ description }: { description: CaseDescription }) {
  const { case_dir, name, parameters_file, parameters_files } = description;
  const isRunning = useJobs(({ jobs }) => jobsOfCase(jobs, case_dir).some(isActive));
  const isStarting = useRunRequest((state) => state.isStarting);
  const canRun = useWorkbench(ACTIONS.run.isAvailable);
  return (
    <>
      <h1 className="truncate" title={case_dir}>
        {name}
      </h1>
      {parameters_files.length > 1 && (
        <Choice
          label="Parameters file"
          value={parameters_file}
          options={parameters_files.map((file) => ({ id: file, label: file }))}
          onChange={(file) => attempt(openCase(case_dir, file))}
        />
      )}
      <MeshMenu />
      <Button
        variant="primary"
        icon={Play}
        isDisabled={!canRun || isStarting}
        onPress={() => perform(ACTIONS.run)}
      >
        Run
      </Button>
      <IconButton
        icon={SlidersHorizontal}
        label={ACTIONS.runWithOptions.title}
        isDisabled={!canRun || isStarting}
        onPress={() => perform(ACTIONS.runWithOptions)}
      />
      <Button
        icon={Radio}
        isDisabled={!canRun || isStarting}
        onPress={() => perform(ACTIONS.startSession)}
      >
        Live session
      </Button>
      {isRunning && (
        <Button icon={Square} onPress={() => perform(ACTIONS.cancel)}>
          Cancel
        </Button>
      )}
      <RunNotice place="title-bar" />
    </>
  );
}

export function TitleBar() {
  const description = useCase((state) => state.description);
  const theme = useLayout((state) => state.theme);
  return (
    <header className="title-bar">
      <div className="title-bar-case">
        <img src={iconUrl} alt="" width={20} height={20} />
        {description ? <CaseControls description={description} /> : <h1>Kratos Workbench</h1>}
      </div>
      <button className="palette-opener" onClick={() => perform(ACTIONS.palette)}>
        <Search size={13} aria-hidden />
        <span className="spacer">Commands</span>
        <kbd>{shortcutLabel(ACTIONS.palette)}</kbd>
      </button>
      <Button variant="quiet" icon={Bot} onPress={() => perform(ACTIONS.connectAgent)}>
        Connect an agent
      </Button>
      <span className="divider" />
      <ActionButton id="pipelines" icon={Workflow} />
      <ActionButton id="openCase" icon={FolderOpen} />
      <ActionButton id="closeCase" icon={House} isDisabled={!description} />
      <ActionButton id="toggleTheme" icon={theme === 'dark' ? Sun : Moon} />
      <ActionButton id="help" icon={CircleHelp} />
      <span className="divider" />
      <ActionButton id="toggleSidebar" icon={PanelLeft} isDisabled={!description} />
      <ActionButton id="togglePanel" icon={PanelBottom} isDisabled={!description} />
      <ActionButton id="toggleActivity" icon={PanelRight} />
    </header>
  );
}
