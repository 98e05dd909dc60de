import { call } from '../client/call';
import type { Surface } from '../client/types';
import type { ResultContent } from '../stores/content';
import type { ResultSource } from '../stores/results';
import type { Frame } from '../stores/run-history';
import { chooseVariable, MAGNITUDE, rangeOf, variableKey, variableNameOf } from './fields';
import { WARP_VARIABLE } from './warp';

function readFields(frame: Frame, name: string) {
  const variables = [...new Set([name, WARP_VARIABLE])];
  return Promise.all(
    frame.files.map(({ path }) => call('results_fields', { file: path, variables })),
  );
}

async function surfaceFor(
  file: string,
  key: string,
  previous: ResultContent | null,
): Promise<Surface> {
  const known = previous?.pieces.find(({ surface }) => surface.geometry_key === key);
  return known?.surface ?? call('results_surface', { file });
}

/** Fetches a frame's values. Geometry is fetched only if it differs from the previous frame's. */
export async function loadFrame(
  source: ResultSource,
  frame: Frame,
  wantedVariable: string | null,
  previous: ResultContent | null,
): Promise<ResultContent> {
  const guess = wantedVariable
    ? variableNameOf(wantedVariable)
    : (previous?.variable?.name ?? WARP_VARIABLE);
  let replies = await readFields(frame, guess);
  const listed = replies.flatMap((reply) => reply.variables);
  const variables = [...new Map(listed.map((each) => [variableKey(each), each])).values()];
  const variable = chooseVariable(variables, wantedVariable);
  if (variable && variable.name !== guess) replies = await readFields(frame, variable.name);

  const pieces = await Promise.all(
    replies.map(async ({ geometry_key, fields }, index) => ({
      ...frame.files[index],
      surface: await surfaceFor(frame.files[index].path, geometry_key, previous),
      field: fields.find((field) => variable && variableKey(field) === variableKey(variable)),
      displacement: fields.find((field) => variableKey(field) === `point:${WARP_VARIABLE}`),
    })),
  );

  const displacements = pieces.flatMap((piece) => piece.displacement ?? []);
  const largest = rangeOf(displacements, MAGNITUDE)?.[1] ?? 0;
  const sharesScale =
    previous?.source === source && frame.mode === undefined && previous.frame.mode === undefined;
  const peakDisplacement = Math.max(largest, sharesScale ? previous.peakDisplacement : 0);
  return { kind: 'results', source, frame, pieces, variables, variable, peakDisplacement };
}
