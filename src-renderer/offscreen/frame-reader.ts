import type { FrameValues, Order, OrderedFrame } from '../../src-main/pictures/order';
import { decodeReply } from '../client/decode-reply';
import type { Surface } from '../client/types';
import type { ResultContent } from '../stores/content';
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

/** An order's frames as the viewer's content, one in memory at a time. */
export async function* readFrames({ frames }: Order): AsyncGenerator<ResultContent> {
  const { variables } = frames[0];
  const variable = chooseVariable(variables, null);
  let known: { url: string; surface: Surface } | undefined;
  for (const ordered of frames) {
    const { surfaceUrl: url, amplitude } = ordered;
    if (known?.url !== url) known = { url, surface: await readArrays<Surface>(url) };
    const { fields, displacement } = await readArrays<FrameValues>(ordered.valuesUrl);
    const field = fields.find((each) => variable && variableKey(each) === variableKey(variable));
    displacement?.values.forEach((value, i, values) => (values[i] = amplitude * value));
    const frame = frameOf(ordered);
    yield {
      kind: 'results',
      source: { kind: 'files', name: '', frames: [frame] },
      frame,
      pieces: [{ ...frame.files[0], surface: known.surface, field, displacement }],
      variables,
      variable,
      peakDisplacement: rangeOf(displacement ? [displacement] : [], MAGNITUDE)?.[1] ?? 0,
    };
  }
}
