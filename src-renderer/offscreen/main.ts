// The page that draws pictures for agents. It is handed its arrays, and never calls the service.
import '@fontsource-variable/inter';
import '../shell/theme.css';
import '../shell/base.css';
import '../viewer/viewer.css';
import { drawOrder } from './draw-order';

/** Put here by the service, through the DevTools protocol. */
declare function announceReady(payload: string): void;

Object.assign(window, { drawOrder });
announceReady('');
