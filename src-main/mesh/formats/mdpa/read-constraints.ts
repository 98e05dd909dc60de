import { IndexColumn, NumberColumn } from '../../columns';
import { quote } from '../quote';
import { readName } from './read-blocks';
import type { Reading } from './reading';

const ROW = /^(\S+) (\S+) \[([^\]]*)\] (.+)$/;
const ROW_HINT =
  'Write one row a line: id constant [weight, ...] slave_node master_node ..., with one weight for each master and as many masters in every row.';

/** The one block that Kratos reads by lines. */
export function readConstraints({ scanner, defined, mesh }: Reading): void {
  const name = readName(scanner, 'the constraint type');
  const headerLine = scanner.line;
  const variables = scanner.restOfLine();
  if (variables.length === 0 || variables.some((variable) => !/^[A-Z]\w*$/.test(variable))) {
    throw scanner.error(
      `the header must end with the variables that are tied, not with ${quote(variables.join(' '))}.`,
      `Write, on a line of its own: Begin Constraints ${name} DISPLACEMENT_X`,
      headerLine,
    );
  }

  const ids = new IndexColumn();
  const constants = new NumberColumn();
  const weights = new NumberColumn();
  const connectivity = new IndexColumn();
  let masterCount = 0;
  while (scanner.hasRow()) {
    const { line } = scanner;
    const words = [scanner.word()];
    for (const ahead = scanner.fork(); ahead.peek() >= 0 && ahead.line === line; ahead.word()) {
      words.push(scanner.word());
    }
    const row = ROW.exec(words.join(' '));
    if (!row) throw scanner.error('this is not a constraint row.', ROW_HINT);
    const id = scanner.toInteger(row[1]);
    const rowWeights = row[3].split(',');
    const nodes = row[4].split(' ');
    masterCount ||= rowWeights.length;
    if (rowWeights.length !== masterCount || nodes.length !== masterCount + 1) {
      const found = `${rowWeights.length} weights and ${nodes.length - 1} masters`;
      throw scanner.error(`constraint ${id} has ${found}, not ${masterCount} of each.`, ROW_HINT);
    }
    defined.constraints.define(id, line);
    ids.push(id);
    constants.push(scanner.toNumber(row[2]));
    for (const weight of rowWeights) weights.push(scanner.toNumber(weight.trim()));
    for (const node of nodes) {
      connectivity.push(defined.nodes.resolve(scanner.toInteger(node), 'constraint', line, id));
    }
  }
  mesh.constraints.push({
    name,
    variables,
    masterCount,
    ids: ids.toArray(),
    constants: constants.toArray(),
    weights: weights.toArray(),
    connectivity: connectivity.toArray(),
  });
}
