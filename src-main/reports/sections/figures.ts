import { html } from 'hono/html';
import type { Pictures } from '../../pictures/pictures';
import { formatNumber, together } from '../markup';
import type { Place } from '../run';
import { orReason, type Subject } from '../subject';
import { forEachPlace, momentOf, noteWarnings, variablesAt } from './places';

type Request = Parameters<Pictures['png']>[0];

const PICTURED = [
  'DISPLACEMENT',
  'NODAL_VON_MISES_STRESS',
  'TEMPERATURE',
  'VELOCITY',
  'PRESSURE',
  'VELOCITY_POTENTIAL',
];
const MAX_FIGURES = 3;
const SIZE = [1000, 560];

async function requestsFor(subject: Subject, place: Place): Promise<Request[]> {
  const deformed = { warp_by: 'DISPLACEMENT', warp_factor: 'auto' } as const;
  if (place.hasModes) {
    const { modes } = await subject.call('results_modes', place.source);
    return modes
      .filter(({ rigid_body }) => !rigid_body)
      .map(({ mode }) => ({ mode, variable: 'DISPLACEMENT', ...deformed }));
  }
  const variables = await variablesAt(subject, place);
  const present = PICTURED.filter((name) => variables.includes(name));
  if (present.length === 0) return [{}];
  return present.map((variable) => ({ variable, ...(variable === 'DISPLACEMENT' && deformed) }));
}

async function figure(subject: Subject, request: Request) {
  const drawn = await subject.draw({ ...request, camera: 'auto', window_size: SIZE });
  noteWarnings(subject, drawn);
  const { variable, mode, warp_by, warp_factor, data } = drawn;
  const what = mode ? `Mode ${mode}` : `${variable ?? 'The model'} at ${momentOf(drawn)}`;
  const shape = warp_by ? `deformation scaled by ${formatNumber(warp_factor)}` : 'undeformed';
  return html`<figure>
    <img src="data:image/png;base64,${data}" alt="${what}" />
    <figcaption>${what}, ${shape}</figcaption>
  </figure>`;
}

export function figuresSection(subject: Subject) {
  return forEachPlace(subject, 'Figures', async (place) => {
    const figures = [];
    for (const request of (await requestsFor(subject, place)).slice(0, MAX_FIGURES)) {
      const make = () => figure(subject, { ...place.source, ...request });
      figures.push(await orReason(subject, 'Figures', make));
    }
    return together(figures);
  });
}
