import type { ReactNode } from 'react';
import { RunOptionsDialog } from '../../execution/run-options-dialog';
import { MESH_DIALOGS } from '../../meshing/mesh-dialogs';
import { RefusalDialog } from '../../problems/refusal-dialog';
import { UpgradeDialog } from '../../problems/upgrade-dialog';
import { ReportDialog } from '../../report/report-dialog';
import { AddWatchDialog } from '../../session/add-watch';
import { useLayout, type DialogName } from '../../stores/layout';
import { CompareDialog } from '../../viewer/compare-dialog';
import { CommandPalette } from './command-palette';
import { ConnectAgentDialog } from './connect-agent';
import { CustomScriptDialog } from './custom-script';
import { FolderPicker } from './folder-picker';
import { NewCaseDialog } from './new-case';

const DIALOGS: Record<DialogName, ReactNode> = {
  ...MESH_DIALOGS,
  palette: <CommandPalette />,
  'connect-agent': <ConnectAgentDialog />,
  'open-folder': <FolderPicker />,
  'custom-script': <CustomScriptDialog />,
  'run-options': <RunOptionsDialog />,
  'add-watch': <AddWatchDialog />,
  'run-refused': <RefusalDialog />,
  report: <ReportDialog />,
  compare: <CompareDialog />,
  upgrade: <UpgradeDialog />,
  'new-case': <NewCaseDialog />,
};

export function Dialogs() {
  const name = useLayout((state) => state.dialog);
  return name && DIALOGS[name];
}
