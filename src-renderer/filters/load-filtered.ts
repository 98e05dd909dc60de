import { call, describeError } from '../client/call';
import type { Filter, Surface, Variable } from '../client/types';
import type { ResultContent, ResultPiece } from '../stores/content';
import type { Range } from '../stores/view';
import { variableKey } from '../viewer/fields';
import { centerOf } from '../viewer/vectors';
import { isFlat, modelBounds } from './choices';
import type { FilterReply } from './store';

const DRAWN_OVER_FLAT_MODELS = new Set<Filter['kind']>(['isosurface', 'arrows', 'streamlines']);

type Reply = FilterReply & Required<Pick<FilterReply, 'fields'>> & { surface: Surface };

export function wholeRange(replies: Pick<FilterReply, 'range'>[]): Range | null {
  const ends = replies.flatMap(({ range }) => range ?? []);
  return ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : null;
}

/** What each piece would choose for itself, chosen once for all of them. */
function sharedBy(replies: FilterReply[], filter: Filter): Filter {
  const range = wholeRange(replies);
  if (filter.kind === 'isosurface' && filter.value === undefined && range) {
    return { ...filter, value: range[0] / 2 + range[1] / 2 };
  }
  const scales = replies.flatMap((reply) => reply.length_per_unit ?? []);
  if (filter.kind === 'arrows' && filter.length_per_unit === undefined && scales.length > 0) {
    return { ...filter, length_per_unit: Math.min(...scales) };
  }
  return filter;
}

function readPieces({ source, pieces }: ResultContent, filter: Filter, known: Surface[]) {
  const reads = pieces.map(async ({ path, modelPart, field, displacement }, index) => {
    const reply = await call('results_filter', {
      ...(source.kind === 'session'
        ? { session_id: source.sessionId, model_part: modelPart ?? undefined }
        : { file: path }),
      filter,
      draw: true,
      variables: [field, displacement].flatMap((each) => each?.name ?? []),
      geometry_key: known.at(index)?.geometry_key,
    });
    return { ...reply, surface: reply.surface ?? known[index] } as Reply;
  });
  return Promise.allSettled(reads);
}

function repliesOf(outcomes: PromiseSettledResult<Reply>[]): Reply[] {
  return outcomes.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
}

function pieceOf(whole: ResultPiece, { surface, fields }: Reply, isOverlay: boolean): ResultPiece {
  const like = (own?: Variable) =>
    own && fields.find((field) => variableKey(field) === variableKey(own));
  const { path, modelPart, field, displacement } = whole;
  const piece = { path, modelPart, surface, field: like(field), displacement: like(displacement) };
  return isOverlay ? { ...whole, overlay: piece } : { ...piece, whole };
}

/** The frame as a filter leaves it. A piece that it cannot be applied to stays whole. */
export async function loadFiltered(
  content: ResultContent,
  filter: Filter | null,
  previous: ResultContent | null,
): Promise<ResultContent> {
  if (!filter) return content;
  const known = previous?.pieces.map((piece) => (piece.overlay ?? piece).surface) ?? [];
  const placed =
    'normal' in filter
      ? { ...filter, point: filter.point ?? centerOf(modelBounds(content)) }
      : filter;
  let outcomes = await readPieces(content, placed, known);
  const applied = sharedBy(repliesOf(outcomes), placed);
  if (applied !== placed && outcomes.length > 1)
    outcomes = await readPieces(content, applied, known);

  const isOverlay = DRAWN_OVER_FLAT_MODELS.has(filter.kind) && isFlat(content);
  const pieces = outcomes.map((each, index) =>
    each.status === 'fulfilled'
      ? pieceOf(content.pieces[index], each.value, isOverlay)
      : content.pieces[index],
  );
  const replies = repliesOf(outcomes);
  const refusal = outcomes.find((each) => each.status === 'rejected');
  const failure = refusal ? describeError(refusal.reason).message : null;
  // A solver may have stepped on meanwhile, and the legend must name the step that is coloured.
  const live = content.source.kind === 'session' && !isOverlay ? replies.at(0) : undefined;
  const frame = live
    ? {
        ...content.frame,
        step: live.step ?? null,
        time: live.time ?? null,
        converged: live.converged ?? null,
      }
    : content.frame;
  return { ...content, frame, pieces, filtering: { filter, applied, replies, failure } };
}
