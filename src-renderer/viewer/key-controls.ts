import { moveCamera, useCamera } from '../stores/camera';
import { orbit, pan, RADIANS_PER_PIXEL, zoom } from './camera';
import type { Modifiers, Pixel, PointerActions } from './camera-controls';
import { centerOf } from './vectors';

const TURN_PIXELS = Math.PI / 12 / RADIANS_PER_PIXEL;
const STEP_PIXELS = 20;
const FINE_SHARE = 0.1;
const ZOOMS: Record<string, number | undefined> = { '+': 1.25, '=': 1.25, '-': 0.8 };
const ARROWS: Record<string, Pixel | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const REMOVING: Modifiers = { shiftKey: false, ctrlKey: true, metaKey: false };

/** For the element that `bindKeyControls` is given. Screen readers leave it the arrow keys. */
export const KEYED_VIEW = {
  role: 'application',
  tabIndex: 0,
  'aria-description':
    'Arrows turn the model, with Control they pan. Plus and minus zoom. Shift and arrows move the crosshair, and Enter picks under it.',
};

const within = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));

/** The keyboard moves the camera, and has a crosshair that does what the pointer does. */
export function bindKeyControls(
  element: HTMLElement,
  actions: PointerActions,
  signal: AbortSignal,
) {
  /** Of the crosshair, from the middle. */
  let offset: Pixel = { x: 0, y: 0 };
  let boxCorner: Pixel | null = null;

  const crosshair = (): Pixel => ({
    x: element.clientWidth / 2 + offset.x,
    y: element.clientHeight / 2 + offset.y,
  });

  function showCrosshair() {
    offset = {
      x: within(offset.x, element.clientWidth / 2),
      y: within(offset.y, element.clientHeight / 2),
    };
    element.style.setProperty('--crosshair', `${offset.x}px ${offset.y}px`);
    element.toggleAttribute('data-keyed', true);
    if (boxCorner) actions.dragBox(boxCorner, crosshair());
    else actions.hover(crosshair());
  }

  function dropBox() {
    if (boxCorner) actions.cancelBox();
    boxCorner = null;
  }

  function hideCrosshair() {
    if (!element.hasAttribute('data-keyed')) return;
    element.removeAttribute('data-keyed');
    dropBox();
    actions.hover(null);
  }

  function move(arrow: Pixel, { shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent) {
    const pans = ctrlKey || metaKey;
    const step = (pans || shiftKey ? STEP_PIXELS : TURN_PIXELS) * (altKey ? FINE_SHARE : 1);
    const [dx, dy] = [arrow.x * step, arrow.y * step];
    const { bounds } = useCamera.getState();
    if (pans) moveCamera((camera) => pan(camera, dx, dy));
    else if (shiftKey) offset = { x: offset.x + dx, y: offset.y + dy };
    else if (bounds) moveCamera((camera) => orbit(camera, centerOf(bounds), dx, dy));
  }

  function pick(modifiers: Modifiers) {
    // After the mouse, the first press only shows where the next would pick.
    if (!element.hasAttribute('data-keyed')) return;
    if (boxCorner) {
      boxCorner = null;
      actions.endBox(modifiers);
    } else if (actions.drawsBox()) boxCorner = crosshair();
    else actions.click(crosshair(), modifiers);
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event;
    const [arrow, factor] = [ARROWS[key], ZOOMS[key]];
    if (key === 'Escape') return dropBox();
    if (arrow) move(arrow, event);
    else if (event.ctrlKey || event.metaKey) return;
    else if (factor) moveCamera((camera) => zoom(camera, factor, offset.x, offset.y));
    else if (key === 'Home') offset = { x: 0, y: 0 };
    else if (key === 'Enter' || key === ' ') pick(event);
    else if (key === 'Backspace' || key === 'Delete') pick(REMOVING);
    else return;
    event.preventDefault();
    showCrosshair();
  }

  const onFocus = () => element.matches(':focus-visible') && showCrosshair();
  element.addEventListener('keydown', onKeyDown, { signal });
  element.addEventListener('focus', onFocus, { signal });
  element.addEventListener('blur', hideCrosshair, { signal });
  element.addEventListener('pointerdown', hideCrosshair, { signal });
}
