import { dimensionOf, type Dimension } from '../../cases/quantities/dimensions';
import type { Extreme } from '../../results/derived/schema';
import { remark, table, together, withUnit } from '../markup';
import type { Place } from '../run';
import type { Subject } from '../subject';
import { forEachPlace, momentOf, noteWarnings, unitsOf, variablesAt } from './places';

const SEARCHED =
  /^(DISPLACEMENT|ROTATION|VELOCITY|PRESSURE(_COEFFICIENT)?|TEMPERATURE|SAFETY_FACTOR|CFL(_NUMBER)?|(NODAL_|PEAK_)?VON_MISES_STRESS|NODAL_(MAX|MIN)_PRINCIPAL_STRESS|BEAM_(FORCE|MOMENT)_(START|END))$/;

function dimensionOfResult(variable: string): Dimension | undefined {
  if (variable.endsWith('_STRESS')) return 'pressure';
  if (variable.startsWith('BEAM_')) return variable.includes('FORCE') ? 'force' : 'moment';
  return dimensionOf(variable);
}

function cellsOf(extreme: Extreme | null) {
  if (!extreme) return [null, null, null];
  const { value, node_id, element_id, coordinates } = extreme;
  const element = element_id === undefined ? null : `element ${element_id}`;
  return [value, node_id === undefined ? element : `node ${node_id}`, coordinates];
}

async function describeExtremes(subject: Subject, place: Place) {
  if (place.hasModes) return remark('Mode shapes have no scale, so they have no extremes.');
  const unitOf = await unitsOf(subject);
  const rows = [];
  let moment = '';
  for (const variable of (await variablesAt(subject, place)).filter((name) =>
    SEARCHED.test(name),
  )) {
    const found = await subject.call('results_extremes', { ...place.source, variable });
    noteWarnings(subject, found);
    moment = momentOf(found);
    const name = found.is_magnitude ? `${variable} magnitude` : variable;
    const label = withUnit(name, unitOf(dimensionOfResult(variable)));
    const isLeastWorst = /SAFETY|MIN_/.test(variable);
    if (isLeastWorst || /^(PRESSURE|TEMPERATURE)/.test(variable)) {
      rows.push([label, 'least', ...cellsOf(found.min)]);
    }
    if (!isLeastWorst) rows.push([label, 'largest', ...cellsOf(found.max)]);
  }
  if (rows.length === 0) return remark('The results hold none of the usual variables.');
  return together(
    remark(`At ${moment}. Earlier steps may have gone further. Positions are undeformed.`),
    table(['Variable', 'Extreme', 'Value', 'At', withUnit('Position', unitOf('length'))], rows),
  );
}

export function extremesSection(subject: Subject) {
  return forEachPlace(subject, 'Extremes', (place) => describeExtremes(subject, place));
}
