import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'light' | 'dark';
export type MeshDialogName =
  | 'import-mesh'
  | 'mesh-store'
  | 'mesh-outcome'
  | 'generate-mesh'
  | 'transform-mesh'
  | 'extrude-mesh'
  | 'convert-mesh'
  | 'remesh'
  | 'export-mesh';
export type DialogName =
  | MeshDialogName
  | 'palette'
  | 'help'
  | 'connect-agent'
  | 'open-folder'
  | 'custom-script'
  | 'run-options'
  | 'add-watch'
  | 'run-refused'
  | 'upgrade'
  | 'compare'
  | 'checkpoints'
  | 'resume-run'
  | 'delete-run'
  | 'report'
  | 'pipelines'
  | 'study'
  | 'add-input'
  | 'add-output'
  | 'optimize'
  | 'new-case';

interface LayoutState {
  theme: Theme;
  showsSidebar: boolean;
  showsPanel: boolean;
  showsActivity: boolean;
  /** The editor stands beside the viewport, rather than in a tab in front of it. */
  isSplit: boolean;
  /** Agents may move the view. Otherwise what they show is only offered. */
  followsAgent: boolean;
  panel: string;
  dialog: DialogName | null;
}

const ROOMY_WIDTH = 1400;

export const useLayout = create<LayoutState>()(
  persist(
    (): LayoutState => ({
      theme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
      showsSidebar: true,
      showsPanel: true,
      showsActivity: innerWidth >= ROOMY_WIDTH,
      isSplit: false,
      followsAgent: true,
      panel: 'log',
      dialog: null,
    }),
    { name: 'layout', version: 1, partialize: (state) => ({ ...state, dialog: null }) },
  ),
);

export function toggleLayout(
  key: 'showsSidebar' | 'showsPanel' | 'showsActivity' | 'isSplit' | 'followsAgent',
) {
  useLayout.setState((state) => ({ [key]: !state[key] }));
}

export function toggleTheme() {
  useLayout.setState(({ theme }) => ({ theme: theme === 'dark' ? 'light' : 'dark' }));
}

export function showPanel(panel: string) {
  useLayout.setState({ panel, showsPanel: true });
}

export function showDialog(dialog: DialogName) {
  useLayout.setState({ dialog });
}

export function closeDialog() {
  useLayout.setState({ dialog: null });
}
