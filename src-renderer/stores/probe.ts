import { create } from 'zustand';
import { call, describeError } from '../client/call';
import { coalesce } from '../client/scheduling';
import type { ErrorDescription, Output, Variable, Vector3 } from '../client/types';
import { meanOverCell } from '../viewer/warp';
import { useContent, type Content, type ResultPiece } from './content';
import { readLive, type LiveElement, type LiveNode } from './live-probe';
import { useView, type ProbeTarget } from './view';

export interface Reading {
  modelPart: string | null;
  /** The reference position, with all their digits. Null for a cell that cannot be asked for by id. */
  coordinates: Vector3 | null;
  values: number[];
  displacement: Vector3 | null;
  /** From a live session, in place of `values`. */
  node?: LiveNode;
  element?: LiveElement;
}

/** Readings with the content and target that they were taken from, which label them. */
export interface ProbeResult {
  content: Content;
  target: ProbeTarget;
  readings: Reading[];
  error: ErrorDescription | null;
}

export const useProbe = create(() => ({ result: null as ProbeResult | null }));

function toVector([x, y, z = 0]: number[]): Vector3 {
  return [x, y, z];
}

/** The service sends null for a value that is not finite. */
function toList(value: Output<'results_probe'>['value']): number[] {
  return [value].flat().map((component) => component ?? NaN);
}

async function readMeshNode(path: string, modelPart: string | null, id: number) {
  const { nodes } = await call('mdpa_get_nodes', { path, node_ids: [id] });
  return nodes.map(({ x, y, z }): Reading => {
    return { modelPart, coordinates: [x, y, z], values: [], displacement: null };
  });
}

async function readResult(piece: ResultPiece, variable: Variable, target: ProbeTarget) {
  const { path: file, modelPart, field } = piece;
  const { kind, id, index = 0 } = target;
  if (!field) return [];
  if (kind === 'element' && id === undefined) {
    const values = field.values.subarray(index * field.components, (index + 1) * field.components);
    return [{ modelPart, coordinates: null, values: [...values], displacement: null }];
  }
  const nodePlace = id === undefined ? { node_index: index } : { node_id: id };
  const place = kind === 'element' ? { element_id: id } : nodePlace;
  const probe = (name: string) => call('results_probe', { file, variable: name, ...place });
  const reply = await probe(variable.name);
  const warp = kind === 'node' ? piece.displacement : undefined;
  const moved = warp && (warp.name === variable.name ? reply : await probe(warp.name));
  const elementShift =
    kind === 'element' && id !== undefined && piece.displacement
      ? meanOverCell(piece.surface, piece.surface.cell_ids.indexOf(id), piece.displacement)
      : null;
  const reading: Reading = {
    modelPart,
    coordinates: reply.coordinates,
    values: toList(reply.value),
    displacement: moved ? toVector(toList(moved.value)) : elementShift,
  };
  return [reading];
}

/** In files, a field by node is read at nodes, and a field by element at elements. */
export function probeKindOf(content: Content | null): ProbeTarget['kind'] {
  if (content?.kind !== 'results') return 'node';
  if (content.source.kind === 'session') return useView.getState().livePick;
  return content.variable?.association === 'cell' ? 'element' : 'node';
}

async function readPiece(content: Content, piece: number, target: ProbeTarget): Promise<Reading[]> {
  if (target.piece !== undefined && target.piece !== piece) return [];
  if (content.kind === 'results') {
    const { source } = content;
    if (source.kind === 'session') return readLive(source.sessionId, content.pieces[piece], target);
    return content.variable ? readResult(content.pieces[piece], content.variable, target) : [];
  }
  const { path, modelPart } = content.pieces[piece];
  return target.id === undefined ? [] : readMeshNode(path, modelPart, target.id);
}

const refreshProbe = coalesce(async () => {
  const { content } = useContent.getState();
  const target = useView.getState().probe;
  if (!content || target?.kind !== probeKindOf(content)) {
    useProbe.setState({ result: null });
    return;
  }
  // An id need not be in every mesh, so a failure matters only if nothing was found.
  const outcomes = await Promise.allSettled(
    content.pieces.map((_, piece) => readPiece(content, piece, target)),
  );
  const readings = outcomes.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
  const failure = outcomes.find((each) => each.status === 'rejected');
  const error = failure && readings.length === 0 ? describeError(failure.reason) : null;
  useProbe.setState({ result: { content, target, readings, error } });
});

export function startProbing() {
  useView.subscribe((now, before) => now.probe !== before.probe && refreshProbe());
  useContent.subscribe((now, before) => now.content !== before.content && refreshProbe());
}
