import { describeError } from '../client/call';
import type { Actor, ViewRequest } from '../client/types';
import { afterDrag, isDragging } from '../stores/camera';
import { useCase } from '../stores/case';
import { offer } from '../stores/following';
import { useLayout } from '../stores/layout';
import { attempt } from '../stores/toasts';
import { applyView, planCamera } from './apply-view';
import { reportView } from './report-view';
import { takeScreenshot } from './screenshot';
import { settlePicture } from './settle';

async function show(request: ViewRequest): Promise<'shown' | 'deferred'> {
  const moveCamera = request.camera && planCamera(request.camera);
  const openDir = useCase.getState().description?.case_dir;
  if (isDragging() && (request.case_dir ?? openDir) !== openDir) {
    attempt(afterDrag().then(() => show(request)));
    return 'deferred';
  }
  await applyView(request);
  if (!moveCamera) return 'shown';
  if (isDragging()) {
    attempt(afterDrag().then(moveCamera));
    return 'deferred';
  }
  moveCamera();
  await settlePicture();
  return 'shown';
}

function failure(error: unknown) {
  return { outcome: 'failed', message: describeError(error).message } as const;
}

export async function answerViewRequest(request_id: string, request: ViewRequest, actor: Actor) {
  if (!useLayout.getState().followsAgent) {
    offer(`${actor.name} has something to show you.`, () => show(request));
    return reportView({ request_id, outcome: 'offered' });
  }
  const answer = await show(request).then((outcome) => ({ outcome }), failure);
  return reportView({ request_id, ...answer });
}

export async function answerScreenshotRequest(request_id: string) {
  const answer = await takeScreenshot().then((image) => ({ image }), failure);
  return reportView({ request_id, ...answer });
}
