import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './shell/theme.css';
import './shell/base.css';
import { createRoot } from 'react-dom/client';
import { startReportingView } from './sharing/report-view';
import { App } from './shell/app';
import { rememberFocus } from './shell/focus';
import { followOpenRequests } from './shell/open-requests';
import { bindShortcuts } from './shell/shortcuts';
import { guardUnsavedTyping } from './stores/documents';
import { useLayout } from './stores/layout';
import { openOnAerofoils } from './stores/part-zoom';
import { forgetVanishedParts } from './stores/parts';
import { startPicking } from './stores/picking';
import { startProbing } from './stores/probe';
import { startRatingQuality } from './stores/quality';
import { followSessionHistory } from './stores/session-history';
import { followConditions } from './stores/setup';
import { connectToService } from './stores/sync';
import { attempt } from './stores/toasts';
import { startValidating } from './stores/validation';
import { startComparing } from './viewer/comparison-loader';
import { startContentLoader } from './viewer/content-loader';
import { startPlayback } from './viewer/playback';
import { startSweeping } from './viewer/sweep-loader';

function applyTheme() {
  document.documentElement.dataset.theme = useLayout.getState().theme;
}

applyTheme();
useLayout.subscribe(applyTheme);
startContentLoader();
openOnAerofoils();
startProbing();
startPicking();
startValidating();
startRatingQuality();
forgetVanishedParts();
followConditions();
startPlayback();
startComparing();
startSweeping();
followSessionHistory();
startReportingView();
bindShortcuts();
rememberFocus();
guardUnsavedTyping();
followOpenRequests();
attempt(connectToService());

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
