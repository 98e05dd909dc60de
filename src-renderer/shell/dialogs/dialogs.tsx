import type { ReactNode } from 'react';
import { InputDialog } from '../../design/input-dialog';
import { OptimizeDialog } from '../../design/optimize-dialog';
import { OutputDialog } from '../../design/output-dialog';
import { RunOptionsDialog } from '../../execution/run-options-dialog';
import { HelpDialog } from '../../help/help-dialog';
import { MESH_DIALOGS } from '../../meshing/mesh-dialogs';
import { PipelinesDialog } from '../../pipelines/pipelines-dialog';
import { RefusalDialog } from '../../problems/refusal-dialog';
import { UpgradeDialog } from '../../problems/upgrade-dialog';
import { ReportDialog } from '../../report/report-dialog';
import { CheckpointsDialog } from '../../runs/checkpoints-dialog';
import { DeleteRunDialog } from '../../runs/delete-dialog';
import { ResumeDialog } from '../../runs/resume-dialog';
import { AddWatchDialog } from '../../session/add-watch';
import { useLayout, type DialogName } from '../../stores/layout';
import { StudyDialog } from '../../studies/form/study-dialog';
import { CompareDialog } from '../../viewer/compare-dialog';
import { CommandPalette } from './command-palette';
import { ConnectAgentDialog } from './connect-agent';
import { CustomScriptDialog } from './custom-script';
import { FolderPicker } from './folder-picker';
import { NewCaseDialog } from './new-case';

const DIALOGS: Record<DialogName, ReactNode> = {
  ...MESH_DIALOGS,
  palette: <CommandPalette />,
  help: <HelpDialog />,
  'connect-agent': <ConnectAgentDialog />,
  'open-folder': <FolderPicker />,
  'custom-script': <CustomScriptDialog />,
  'run-options': <RunOptionsDialog />,
  'add-watch': <AddWatchDialog />,
  'run-refused': <RefusalDialog />,
  pipelines: <PipelinesDialog />,
  report: <ReportDialog />,
  study: <StudyDialog />,
  'add-input': <InputDialog />,
  'add-output': <OutputDialog />,
  optimize: <OptimizeDialog />,
  compare: <CompareDialog />,
  checkpoints: <CheckpointsDialog />,
  'resume-run': <ResumeDialog />,
  'delete-run': <DeleteRunDialog />,
  upgrade: <UpgradeDialog />,
  'new-case': <NewCaseDialog />,
};

export function Dialogs() {
  const name = useLayout((state) => state.dialog);
  return name && DIALOGS[name];
}
