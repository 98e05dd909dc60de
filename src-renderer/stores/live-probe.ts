import { call } from '../client/call';
import type { Output, Vector3 } from '../client/types';
import { cellCenter, displacementAt, meanOverCell, WARP_VARIABLE } from '../viewer/warp';
import type { ResultPiece } from './content';
import type { Reading } from './probe';
import type { ProbeTarget } from './view';

export type LiveNode = Output<'session_inspect_node'>;
export type LiveElement = Output<'session_inspect_element'>;

async function readNode(session_id: string, piece: ResultPiece, id: number): Promise<Reading> {
  const { modelPart } = piece;
  const request = { session_id, model_part: modelPart ?? undefined, node_id: id };
  const node = await call('session_inspect_node', request);
  // While the solver advances it is ahead of the picture, and the marker belongs to the picture.
  const drawn = piece.surface.node_ids.indexOf(id);
  const [x, y = 0, z = 0] = [node.values[WARP_VARIABLE] ?? 0].flat();
  const displacement: Vector3 =
    piece.displacement && drawn >= 0 ? displacementAt(piece.displacement, drawn) : [x, y, z];
  return { modelPart, coordinates: node.initial_coordinates, values: [], displacement, node };
}

async function readElement(session_id: string, piece: ResultPiece, id: number): Promise<Reading> {
  const { modelPart, surface } = piece;
  const request = { session_id, model_part: modelPart ?? undefined, element_id: id };
  const element = await call('session_inspect_element', request);
  const cell = surface.cell_ids.indexOf(id);
  const displacement = piece.displacement && meanOverCell(surface, cell, piece.displacement);
  return {
    modelPart,
    coordinates: cellCenter(surface, cell),
    values: [],
    displacement: displacement ?? null,
    element,
  };
}

/** A node or element as it is in the solver's memory now. */
export async function readLive(sessionId: string, piece: ResultPiece, { kind, id }: ProbeTarget) {
  if (id === undefined) return [];
  return [await (kind === 'node' ? readNode : readElement)(sessionId, piece, id)];
}
