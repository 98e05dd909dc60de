import { call } from '../client/call';
import type { Surface, SurfaceField, Variable } from '../client/types';
import type { ResultContent, ResultPiece } from '../stores/content';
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
  const known = previous?.pieces
    .map((piece) => piece.whole ?? piece)
    .find(({ surface }) => surface.geometry_key === key);
  return known?.surface ?? call('results_surface', { file });
}

/** Only a reply says which variables there are, so a wrong first guess costs a second request. */
export async function readChosenVariable<Reply extends { variables: Variable[] }>(
  wanted: string | null,
  previous: ResultContent | null,
  read: (name: string) => Promise<Reply[]>,
) {
  const guess = wanted ? variableNameOf(wanted) : (previous?.variable?.name ?? WARP_VARIABLE);
  let replies = await read(guess);
  const listed = replies.flatMap((reply) => reply.variables);
  const variables = [...new Map(listed.map((each) => [variableKey(each), each])).values()];
  const variable = chooseVariable(variables, wanted);
  if (variable && variable.name !== guess) replies = await read(variable.name);
  return { replies, variables, variable };
}

export function assembleContent(
  shown: Pick<ResultContent, 'source' | 'frame' | 'variables' | 'variable'>,
  parts: (ResultPiece & { fields: SurfaceField[] })[],
  previous: ResultContent | null,
): ResultContent {
  const { source, frame, variable } = shown;
  const pieces = parts.map(({ fields, ...piece }) => ({
    ...piece,
    field: fields.find((field) => variable && variableKey(field) === variableKey(variable)),
    displacement: fields.find((field) => variableKey(field) === `point:${WARP_VARIABLE}`),
  }));
  const displacements = pieces.flatMap((piece) => piece.displacement ?? []);
  const largest = rangeOf(displacements, MAGNITUDE)?.[1] ?? 0;
  // A live step that diverged can be taken back, and must not set the scale of those that follow.
  const wasDiverged = source.kind === 'session' && previous?.frame.converged === false;
  const sharesScale =
    previous?.source === source &&
    frame.mode === undefined &&
    previous.frame.mode === undefined &&
    !wasDiverged;
  const peakDisplacement = Math.max(largest, sharesScale ? previous.peakDisplacement : 0);
  return { kind: 'results', ...shown, pieces, peakDisplacement };
}

/** Fetches a frame's values. Geometry is fetched only if it differs from the previous frame's. */
export async function loadFrame(
  source: ResultSource,
  frame: Frame,
  wantedVariable: string | null,
  previous: ResultContent | null,
): Promise<ResultContent> {
  const { replies, ...choice } = await readChosenVariable(wantedVariable, previous, (name) =>
    readFields(frame, name),
  );
  const parts = await Promise.all(
    replies.map(async ({ geometry_key, fields }, index) => ({
      ...frame.files[index],
      surface: await surfaceFor(frame.files[index].path, geometry_key, previous),
      fields,
    })),
  );
  return assembleContent({ source, frame, ...choice }, parts, previous);
}
