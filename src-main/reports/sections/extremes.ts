import { dimensionOfResult } from '../../cases/quantities/dimensions';
import type { Extreme } from '../../results/derived/schema';
import { remark, table, together, withUnit } from '../markup';
import type { Place } from '../run';
import type { Subject } from '../subject';
import { forEachPlace, noteWarnings, unitsOf, variablesAt } from './places';

const SEARCHED =
  /^(DISPLACEMENT|ROTATION|VELOCITY|PRESSURE(_COEFFICIENT)?|TEMPERATURE|SAFETY_FACTOR|CFL(_NUMBER)?|(NODAL_|PEAK_)?VON_MISES_STRESS|NODAL_(MAX|MIN)_PRINCIPAL_STRESS|BEAM_(FORCE|MOMENT)_(START|END))$/;
// Each of these costs a reading of every step.
const SEARCHED_OVER_TIME = /^(DISPLACEMENT|TEMPERATURE|SAFETY_FACTOR|NODAL_VON_MISES_STRESS)$/;

function cellsOf(extreme: Extreme | null) {
  if (!extreme) return [];
  const { value, node_id, element_id, coordinates, step } = extreme;
  const element = element_id === undefined ? null : `element ${element_id}`;
  return [
    value,
    node_id === undefined ? element : `node ${node_id}`,
    coordinates,
    step?.toString(),
  ];
}

async function extremesTable(subject: Subject, place: Place, names: string[], all_steps: boolean) {
  const unitOf = await unitsOf(subject);
  const rows = [];
  for (const variable of names) {
    const query = { ...place.source, variable, all_steps };
    const found = await subject.call('results_extremes', query);
    noteWarnings(subject, found);
    const name = found.is_magnitude ? `${variable} magnitude` : variable;
    const label = withUnit(name, unitOf(dimensionOfResult(variable)));
    const isLeastWorst = /SAFETY|MIN_/.test(variable);
    if (isLeastWorst || /^(PRESSURE|TEMPERATURE)/.test(variable)) {
      rows.push([label, 'least', ...cellsOf(found.min)]);
    }
    if (!isLeastWorst) rows.push([label, 'largest', ...cellsOf(found.max)]);
  }
  const position = withUnit('Undeformed position', unitOf('length'));
  return table(['Variable', 'Extreme', 'Value', 'At', position, 'Step'], rows);
}

export function extremesSection(subject: Subject) {
  return forEachPlace(subject, 'Extremes', async (place) => {
    if (place.hasModes) return remark('Mode shapes have no scale, so they have no extremes.');
    const names = (await variablesAt(subject, place)).filter((name) => SEARCHED.test(name));
    if (names.length === 0) return remark('The results hold none of the usual variables.');
    const overTime = place.hasHistory ? names.filter((name) => SEARCHED_OVER_TIME.test(name)) : [];
    return together(
      remark('In the last step. Earlier steps may have gone further.'),
      await extremesTable(subject, place, names, false),
      overTime.length > 0 && [
        remark('Over every written step.'),
        await extremesTable(subject, place, overTime, true),
      ],
    );
  });
}
