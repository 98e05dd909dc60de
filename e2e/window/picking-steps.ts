import path from 'node:path';
import { expect } from '@playwright/test';
import { buildCantilever } from '../support/reference-cases';
import type { connectAgent } from '../support/service';
import type { WorkbenchWindow } from './workbench-window';

type Point = number[];
type Agent = Awaited<ReturnType<typeof connectAgent>>;

const minus = (a: Point, b: Point) => a.map((value, axis) => value - b[axis]);
const dot = (a: Point, b: Point) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);

/** A case whose mesh is a unit cube of 4 × 4 × 4 hexahedra. */
export async function buildCube(agent: Agent) {
  const folder = await buildCantilever(agent);
  const mesh = path.join(folder, 'mesh.mdpa');
  const grid = { kind: 'box', size: [1, 1, 1], divisions: [4, 4, 4] };
  await agent.call('mdpa_create_structured_mesh', { path: mesh, ...grid });
  return { folder, mesh };
}

/** Selecting in the viewport, by the model's own coordinates. The agent tells where the camera is. */
export class PickingSteps {
  readonly bar;

  constructor(
    private readonly workbench: WorkbenchWindow,
    private readonly agent: Agent,
  ) {
    this.bar = workbench.region('Selection');
  }

  /** Presses buttons of the selection toolbar, such as `Select faces`, `Grow by feature angle`. */
  async use(...tools: string[]) {
    for (const tool of tools) await this.workbench.button(tool).click();
  }

  /** Turns the camera so that the eye lies in that direction from the model, and fits it. */
  async lookFrom(direction: Point) {
    const view_up = direction[0] === 0 && direction[1] === 0 ? [0, 1, 0] : [0, 0, 1];
    const camera = { position: direction, focal_point: [0, 0, 0], view_up };
    await this.agent.call('view_set', { camera });
    await this.agent.call('view_set', { camera: 'fit' });
  }

  /** On the page. */
  async pixelOf(point: Point) {
    const { camera } = await this.agent.call('view_set', {});
    const box = await this.workbench.viewport.boundingBox();
    const toEye = minus(camera.position, camera.focal_point);
    const [ex, ey, ez] = toEye.map((value) => value / Math.hypot(...toEye));
    const [ux, uy, uz] = camera.view_up;
    const right = [uy * ez - uz * ey, uz * ex - ux * ez, ux * ey - uy * ex];
    const offset = minus(point, camera.focal_point);
    const scale = box.height / 2 / camera.parallel_scale;
    return {
      x: box.x + box.width / 2 + scale * dot(offset, right),
      y: box.y + box.height / 2 - scale * dot(offset, camera.view_up),
    };
  }

  /** The point must be in sight: see `lookFrom`. */
  async clickAt(point: Point, modifier?: 'Shift' | 'Control') {
    const { mouse, keyboard } = this.workbench.page;
    const { x, y } = await this.pixelOf(point);
    if (modifier) await keyboard.down(modifier);
    await mouse.click(x, y);
    if (modifier) await keyboard.up(modifier);
  }

  async dragBox(from: Point, to: Point) {
    const { mouse } = this.workbench.page;
    const [start, end] = [await this.pixelOf(from), await this.pixelOf(to)];
    await mouse.move(start.x, start.y);
    await mouse.down();
    await mouse.move(end.x, end.y, { steps: 2 });
    await mouse.up();
  }

  /** Ends when the window has read the changed mesh. */
  async createPart(name: string) {
    await this.bar.getByRole('button', { name: 'Create part…' }).click();
    await this.workbench.enter('Part name', name);
    await expect(this.bar).toBeHidden();
    await expect(this.workbench.treeRow(name)).toBeVisible();
  }

  /** Makes a part of the smooth face at a point, seen from the given direction. */
  async pickFaceIntoPart(name: string, point: Point, direction: Point) {
    await this.lookFrom(direction);
    await this.use('Select faces', 'Grow by feature angle');
    await this.clickAt(point);
    await this.createPart(name);
  }
}
