import type {
  FigureValues,
  Order,
  OrderedFrame,
  StagedFigure,
} from '../../src-main/pictures/order';
import { decodeReply } from '../client/decode-reply';
import type { Surface, Variable } from '../client/types';
import type { ResultContent, ResultPiece } from '../stores/content';
import type { Frame } from '../stores/run-history';
import { chooseVariable, MAGNITUDE, rangeOf, variableKey } from '../viewer/fields';

async function readArrays<Content>(url: string): Promise<Content> {
  return decodeReply(await (await fetch(url)).arrayBuffer()) as Content;
}

function frameOf({ provenance }: OrderedFrame): Frame {
  return {
    files: [{ path: provenance.file, modelPart: provenance.model_part ?? null }],
    step: provenance.step ?? null,
    time: provenance.time ?? null,
    converged: provenance.converged ?? null,
    stage: provenance.stage,
    mode: provenance.mode,
    eigenvalue: provenance.eigenvalue,
    frequencyHz: provenance.frequency_hz,
  };
}

export interface Shot {
  content: ResultContent;
  /** Of the whole model, around a filter's figure. */
  outline?: ResultPiece;
}

/** Reads one figure after another, and their surface only when it changes. */
function figureReader(variable: Variable | null) {
  let known: { url: string; surface: Surface } | undefined;
  return async ({ surfaceUrl: url, valuesUrl }: StagedFigure, amplitude: number) => {
    if (known?.url !== url) known = { url, surface: await readArrays<Surface>(url) };
    const { fields, displacement } = await readArrays<FigureValues>(valuesUrl);
    displacement?.values.forEach((value, i, values) => (values[i] = amplitude * value));
    const field = fields.find((each) => variable && variableKey(each) === variableKey(variable));
    return { surface: known.surface, field, displacement };
  };
}

/** An order's frames as the viewer's content, one in memory at a time. */
export async function* readFrames({ frames }: Order): AsyncGenerator<Shot> {
  const { variables } = frames[0];
  const variable = chooseVariable(variables, null);
  const [readModel, readOutline] = [figureReader(variable), figureReader(null)];
  for (const ordered of frames) {
    const { model, outline, amplitude } = ordered;
    const frame = frameOf(ordered);
    const piece = { ...frame.files[0], ...(await readModel(model, amplitude)) };
    const displacements = piece.displacement ? [piece.displacement] : [];
    yield {
      content: {
        kind: 'results',
        source: { kind: 'files', name: '', frames: [frame] },
        frame,
        pieces: [piece],
        variables,
        variable,
        peakDisplacement: rangeOf(displacements, MAGNITUDE)?.[1] ?? 0,
      },
      outline: outline && { ...frame.files[0], ...(await readOutline(outline, amplitude)) },
    };
  }
}

export function piecesOf({ content, outline }: Shot): ResultPiece[] {
  return outline ? [...content.pieces, outline] : content.pieces;
}
