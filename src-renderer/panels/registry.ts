import type { ComponentType } from 'react';
import { AnalysisPanel } from '../analysis/analysis-panel';
import { DesignPanel } from '../design/design-panel';
import { QualityPanel } from '../quality/quality-panel';
import { StudyBadge, StudyPanel } from '../studies/study-panel';
import { ConvergenceBadge, ConvergencePanel } from './convergence-panel';
import { LogPanel } from './log-panel';
import { ModesBadge, ModesPanel } from './modes-panel';
import { ProblemsBadge, ProblemsPanel } from './problems-panel';
import { WatchesBadge, WatchesPanel } from './watches-panel';

export interface PanelEntry {
  id: string;
  title: string;
  /** Mounted only while its tab is showing, so a hidden panel costs nothing. */
  Body: ComponentType;
  Badge?: ComponentType;
  /** In pixels. The dock grows to this when the tab is chosen. */
  leastHeight?: number;
}

/** The tabs below the viewport. A new panel is one more entry. */
export const PANELS: PanelEntry[] = [
  { id: 'log', title: 'Log', Body: LogPanel },
  {
    id: 'convergence',
    title: 'Convergence',
    Body: ConvergencePanel,
    Badge: ConvergenceBadge,
    leastHeight: 200,
  },
  { id: 'watches', title: 'Watches', Body: WatchesPanel, Badge: WatchesBadge, leastHeight: 200 },
  { id: 'analysis', title: 'Analysis', Body: AnalysisPanel, leastHeight: 260 },
  { id: 'studies', title: 'Studies', Body: StudyPanel, Badge: StudyBadge, leastHeight: 300 },
  { id: 'design', title: 'Design', Body: DesignPanel, leastHeight: 260 },
  { id: 'modes', title: 'Modes', Body: ModesPanel, Badge: ModesBadge },
  { id: 'quality', title: 'Quality', Body: QualityPanel },
  {
    id: 'problems',
    title: 'Problems',
    Body: ProblemsPanel,
    Badge: ProblemsBadge,
    leastHeight: 220,
  },
];
