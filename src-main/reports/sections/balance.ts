import type { CaseUnits } from '../../cases/quantities/case-units';
import type { Integrals, Quantity } from '../../results/integrals/schema';
import { facts, remark, subheading, table, together, withUnit } from '../markup';
import type { Place } from '../run';
import { orReason, type Subject } from '../subject';
import { forEachPlace, momentOf, noteWarnings, unitsOf, variablesAt } from './places';

type UnitOf = CaseUnits['unit'];

function forces({ parts, balance, about }: Integrals, unitOf: UnitOf) {
  const [force, moment] = [unitOf('force'), unitOf('moment')];
  const axes = (name: string, unit: string) =>
    ['x', 'y', 'z'].map((axis) => withUnit(`${name}${axis}`, unit));
  const row = (name: string, ...vectors: (number[] | undefined)[]) => [
    name,
    ...vectors.flatMap((vector) => vector ?? [null, null, null]),
  ];
  const whole = balance && [
    row('All reactions', balance.reaction_force, balance.reaction_moment),
    row('All applied loads', balance.applied_force, balance.applied_moment),
    row('Imbalance', balance.force_imbalance, balance.moment_imbalance),
  ];
  const supports = parts
    .filter((sums) => sums.force)
    .map((sums) => row(`Reaction on ${sums.part}`, sums.force, sums.moment));
  return together(
    table(['', ...axes('F', force), ...axes('M', moment)], [...supports, ...(whole ?? [])]),
    facts({ 'Moments about': about }),
  );
}

function perDepth({ convention }: Integrals, unit: string, unitOf: UnitOf): string {
  return unit && convention.includes('Per unit depth') ? `${unit} per ${unitOf('length')}` : unit;
}

function throughput({ balance }: Integrals, unit: string) {
  return facts({
    [withUnit('In', unit)]: balance?.inflow,
    [withUnit('Made inside', unit)]: balance?.source,
    [withUnit('Out', unit)]: balance?.outflow,
    [withUnit('Imbalance', unit)]: balance?.imbalance,
  });
}

function flows(found: Integrals, unitOf: UnitOf) {
  const rows = found.parts.map((sums) => [sums.part, sums.flow_rate, sums.mass_flow_rate]);
  const unit = perDepth(found, unitOf('flow_rate'), unitOf);
  return together(
    table(['Part', withUnit('Flow rate', unit), 'Mass flow rate'], rows),
    throughput(found, unit),
  );
}

function heat(found: Integrals, unitOf: UnitOf) {
  const rows = found.parts.map((sums) => [sums.part, sums.heat_flow]);
  const unit = perDepth(found, unitOf('power'), unitOf);
  return together(table(['Part', withUnit('Heat flow', unit)], rows), throughput(found, unit));
}

const BALANCES = [
  { title: 'Forces', quantity: 'reaction', needs: 'DISPLACEMENT', describe: forces },
  { title: 'Mass', quantity: 'flow_rate', needs: 'PRESSURE', describe: flows },
  { title: 'Heat', quantity: 'heat_flow', needs: 'TEMPERATURE', describe: heat },
] satisfies { title: string; quantity: Quantity; needs: string; describe: unknown }[];

async function describeBalance(
  subject: Subject,
  { source }: Place,
  { quantity, describe }: (typeof BALANCES)[number],
) {
  const found = await subject.call('results_integrate', { ...source, quantity });
  noteWarnings(subject, found);
  return together(
    remark(
      `At ${momentOf(found)}. ${found.convention.replace(/^./, (first) => first.toUpperCase())}`,
    ),
    describe(found, await unitsOf(subject)),
    facts({ 'Relative imbalance': found.balance?.relative_imbalance }),
  );
}

export function balanceSection(subject: Subject) {
  return forEachPlace(subject, 'Balance', async (place) => {
    if (place.hasModes) return remark('Mode shapes have no scale, so there is nothing to balance.');
    const variables = await variablesAt(subject, place);
    const parts = [];
    for (const balance of BALANCES.filter(({ needs }) => variables.includes(needs))) {
      parts.push(
        subheading(balance.title),
        await orReason(subject, 'Balance', () => describeBalance(subject, place, balance)),
      );
    }
    if (parts.length > 0) return together(parts);
    return remark('The results hold no displacement, pressure or temperature to balance.');
  });
}
