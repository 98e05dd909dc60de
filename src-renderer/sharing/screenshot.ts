// The legend, pins and markers are HTML over the canvas. They are painted from the page itself, so
// the picture cannot say anything that the engineer does not see.
import { sleep } from '../client/scheduling';
import { useContent } from '../stores/content';
import { Scene } from '../viewer/scene';
import { paintBox, paintElement } from './paint-element';
import { settlePicture } from './settle';

const OVERLAYS = '.pin, .probe-marker, .value-tag, .pane-caption, .legend';

/** The viewport as a PNG in base64. */
export async function takeScreenshot(): Promise<string> {
  await settlePicture();
  // Drawing may have moved the camera, and the overlays follow it a moment later.
  await sleep(0);
  const picture = useContent.getState().content && Scene.current?.drawNow();
  const stage = picture?.closest('.viewer-stage');
  const canvas = document.createElement('canvas');
  const brush = canvas.getContext('2d');
  if (!picture || !stage || !brush) throw new Error('The window shows no model.');
  const { x, y, width, height } = stage.getBoundingClientRect();
  canvas.width = width;
  canvas.height = height;
  brush.textAlign = 'center';
  brush.translate(-x, -y);
  paintBox(brush, stage, getComputedStyle(stage));
  for (const side of stage.querySelectorAll('canvas')) {
    const box = side.getBoundingClientRect();
    brush.drawImage(side, box.x, box.y, box.width, box.height);
  }
  for (const overlay of stage.querySelectorAll(OVERLAYS)) paintElement(brush, overlay);
  return canvas.toDataURL('image/png').split(',')[1];
}
