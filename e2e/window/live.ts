import { buildCantilever } from '../support/reference-cases';
import type { connectAgent } from '../support/service';
import type { WorkbenchWindow } from './workbench-window';

type Agent = Awaited<ReturnType<typeof connectAgent>>;

/** The upper corner of the free end, and its deflection under a load of 1e6. */
export const RAMP_TIP = { node: 105, point: [5, 0.5], deflection: -7.866752e-3 };

/** A 5 m cantilever whose load grows with time, in eight steps. */
export function buildRamp(agent: Agent): Promise<string> {
  const options = { overrides: { time_step: 0.125 }, modulus: '1.0e6*t', size: [5, 0.5] };
  return buildCantilever(agent, options);
}

/** Where on the page a point of a flat model is drawn, going by the reported camera. */
export async function pixelOf(workbench: WorkbenchWindow, agent: Agent, [x, y]: number[]) {
  const { camera } = await agent.call('view_set', {});
  const box = await workbench.viewport.boundingBox();
  if (!box) throw new Error('The viewport is hidden.');
  const scale = box.height / 2 / camera.parallel_scale;
  return {
    x: box.x + box.width / 2 + (x - camera.focal_point[0]) * scale,
    y: box.y + box.height / 2 - (y - camera.focal_point[1]) * scale,
  };
}

/** Where the ramp's tip is drawn in the live session on show. */
export async function tipPixel(workbench: WorkbenchWindow, agent: Agent) {
  const { warp_factor } = await agent.call('view_set', {});
  const { values } = await agent.call('session_inspect_node', { node_id: RAMP_TIP.node });
  const drawn = RAMP_TIP.point.map((at, axis) => at + warp_factor * values.DISPLACEMENT[axis]);
  return pixelOf(workbench, agent, drawn);
}
