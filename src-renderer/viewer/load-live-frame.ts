import { call } from '../client/call';
import type { SessionStatus } from '../client/types';
import type { ResultContent } from '../stores/content';
import type { ResultSource } from '../stores/results';
import { assembleContent, readChosenVariable } from './load-frame';
import { WARP_VARIABLE } from './warp';

/** Fetches the solver's present values. The geometry comes only if the window lacks it. */
export async function loadLiveFrame(
  source: ResultSource,
  { session_id, meshes }: SessionStatus,
  wantedVariable: string | null,
  previous: ResultContent | null,
): Promise<ResultContent> {
  const surfaces = new Map(previous?.pieces.map((piece) => [piece.modelPart, piece.surface]));

  async function readMesh(model_part: string, name: string) {
    const known = surfaces.get(model_part);
    const variables = [...new Set([name, WARP_VARIABLE])];
    const request = { session_id, model_part, variables, geometry_key: known?.geometry_key };
    const reply = await call('session_frame', request);
    const surface = reply.surface ?? known;
    if (!surface) throw new Error(`The solver sent no geometry for ${model_part}.`);
    surfaces.set(model_part, surface);
    return { ...reply, surface };
  }

  const { replies, ...choice } = await readChosenVariable(wantedVariable, previous, (name) =>
    Promise.all(meshes.map((mesh) => readMesh(mesh, name))),
  );
  // A step may fall between two meshes. Going by the older has both fetched again.
  const { step, time, converged, revision } = replies.reduce((oldest, reply) =>
    reply.revision < oldest.revision ? reply : oldest,
  );
  const path = `session:${session_id}:${revision}`;
  const frame = { files: [], step, time, converged, revision };
  const parts = replies.map(({ model_part, surface, fields }) => {
    return { path, modelPart: model_part, surface, fields };
  });
  return assembleContent({ source, frame, ...choice }, parts, previous);
}
