import { IndexColumn } from '../../columns';
import { quote } from '../quote';
import type { Keyword, Row } from './cards';
import { abaqusOrder, cellOfType, sideOfLabel } from './element-types';
import type { AbaqusModel, Members } from './model';

/** Starts on a keyword, and gives what reads each of its data rows. */
type KeywordReader = (model: AbaqusModel, keyword: Keyword) => (row: Row) => void;

const FLATTEN =
  'Write a flat file: in Abaqus/CAE, tick "Do not use parts and assemblies in input files".';

function required({ name, parameters, row }: Keyword, parameter: string): string {
  const value = parameters.get(parameter);
  if (value) return value;
  throw row.error(`*${name} lacks its ${parameter}.`);
}

const readNodes: KeywordReader = ({ nodes, coordinates }, { parameters, row: header }) => {
  if ((parameters.get('SYSTEM') ?? 'R').toUpperCase() !== 'R') {
    throw header.error('only rectangular coordinates can be read.', FLATTEN);
  }
  const name = parameters.get('NSET');
  const set = name ? nodes.set(name) : undefined;
  return (row) => {
    const [id, ...position] = row.fields;
    // Three more numbers may give a normal. Other counts come from decimal commas.
    if (position.length > 3 && (position.length !== 6 || !row.text.includes('.'))) {
      throw row.error(`node ${id} has ${position.length} coordinates.`);
    }
    const index = nodes.define(row.id(id), row);
    set?.push(index);
    for (let axis = 0; axis < 3; axis++) coordinates.push(row.number(position[axis]));
  };
};

const readElements: KeywordReader = (model, keyword) => {
  const { nodes, elements } = model;
  const type = required(keyword, 'TYPE');
  const cell = cellOfType(type.toUpperCase());
  if (!cell) {
    const hint = 'Remove these elements. Solids, shells, plane cells, beams and trusses are read.';
    throw keyword.row.error(`the element type ${quote(type)} has no cell in Kratos.`, hint);
  }
  const order = abaqusOrder(cell);
  const connectivity = new IndexColumn();
  model.tables.push({ cell, connectivity, first: elements.ids.length });
  const name = keyword.parameters.get('ELSET');
  const set = name ? elements.set(name) : undefined;
  // A beam may end in a node that gives its orientation.
  const most = cell.nodeCount + (/^(?:B|PIPE)3/i.test(type) ? 2 : 1);
  let fields: string[] = [];
  return (row) => {
    fields = [...fields, ...row.fields];
    model.unfinished = fields.length <= cell.nodeCount ? row : undefined;
    if (model.unfinished && (row.text.endsWith(',') || fields.length >= 16)) return;
    if (model.unfinished || fields.length > most) {
      const counts = `${fields.length - 1} nodes, but a ${type} has ${cell.nodeCount}`;
      throw row.error(`element ${fields[0]} has ${counts}.`);
    }
    const index = elements.define(row.id(fields[0]), row);
    set?.push(index);
    const target = connectivity.extend(cell.nodeCount);
    order.forEach((place, i) => (target[place] = nodes.indexOf(row.id(fields[i + 1]), row)));
    fields = [];
  };
};

function readSet(members: Members, keyword: Keyword) {
  const { name, parameters } = keyword;
  const set = members.set(required(keyword, name), parameters.has('INTERNAL'));
  return (row: Row) => {
    if (!parameters.has('GENERATE')) {
      for (const field of row.fields) {
        const found = members.resolve(field, row, parameters.has('INSTANCE'));
        set.extend(found.length).set(found);
      }
      return;
    }
    const [first, last, step = 1] = row.fields.map((field) => row.id(field));
    if (!(last >= first) || step === 0) throw row.error('expected a first id, a last and a step.');
    members.countCopies(Math.min((last - first) / step, members.ids.length), row);
    // By what is defined, if the range is longer than that.
    if ((last - first) / step > members.ids.length) {
      members.ids.toArray().forEach((id, index) => {
        if (id >= first && id <= last && (id - first) % step === 0) set.push(index);
      });
      return;
    }
    for (let id = first; id <= last; id += step) {
      if (members.has(id)) set.push(members.indexOf(id, row));
    }
  };
}

function nodesOfElement({ tables }: AbaqusModel, element: number) {
  const { cell, first, connectivity } = tables.findLast((one) => one.first <= element) ?? tables[0];
  const start = (element - first) * cell.nodeCount;
  return { cell, nodes: connectivity.values.subarray(start, start + cell.nodeCount) };
}

const readNodeSet: KeywordReader = (model, keyword) => {
  const elementSet = keyword.parameters.get('ELSET');
  for (const element of elementSet ? model.elements.resolve(elementSet, keyword.row) : []) {
    const { nodes } = nodesOfElement(model, element);
    model.nodes.set(required(keyword, 'NSET')).extend(nodes.length).set(nodes);
  }
  return readSet(model.nodes, keyword);
};

const readSurface: KeywordReader = (model, keyword) => {
  const own = required(keyword, 'NAME');
  const name = model.seen.has(`surface ${own}`) ? `${own}_of_assembly` : own;
  model.seen.add(`surface ${own}`);
  const type = (keyword.parameters.get('TYPE') ?? 'ELEMENT').toUpperCase();
  return (row) => {
    const [target, given = ''] = row.fields;
    const label = given.toUpperCase();
    if (type === 'NODE' || /^S(?:POS|NEG)$/.test(label)) {
      const members = type === 'NODE' ? model.nodes : model.elements;
      const found = members.resolve(target, row);
      members.set(name).extend(found.length).set(found);
    } else if (type !== 'ELEMENT' || label === '') {
      model.notes.add(`The surface ${quote(name)} lists no faces such as S1, and is left out.`);
    } else {
      for (const element of model.elements.resolve(target, row)) {
        const { cell, nodes } = nodesOfElement(model, element);
        const side = sideOfLabel(cell, label);
        if (!side) throw row.error(`a ${cell.family} has no side ${quote(given)}.`);
        const bin = model.surfaces.bin(side.cell, name, () => ({ groups: [name] }));
        for (const place of side.nodes) bin.connectivity.push(nodes[place]);
      }
    }
  };
};

const generated = ({ name, row }: Keyword) =>
  row.error(`*${name} makes or moves cells, which cannot be read.`, FLATTEN);

const refuse: KeywordReader = (_, keyword) => {
  throw generated(keyword);
};

/** Rows of zeros move nothing. */
const refuseRows: KeywordReader = (_, keyword) => (row) => {
  if (!/^[\s,.0-]*$/.test(row.text)) throw generated(keyword);
};

const readOnlyOnce: KeywordReader = (model, keyword) => {
  if (model.seen.has(keyword.name)) {
    throw keyword.row.error('the file has several parts or instances.', FLATTEN);
  }
  model.seen.add(keyword.name);
  return refuseRows(model, keyword);
};

const endInstance: KeywordReader = ({ nodes, elements }) => {
  nodes.endPart();
  elements.endPart();
  return () => {};
};

const GENERATORS = ['NGEN', 'NFILL', 'NCOPY', 'NMAP', 'ELGEN', 'ELCOPY'];

export const KEYWORDS = new Map<string, KeywordReader>([
  ['NODE', readNodes],
  ['ELEMENT', readElements],
  ['NSET', readNodeSet],
  ['ELSET', (model, keyword) => readSet(model.elements, keyword)],
  ['SURFACE', readSurface],
  ['PART', readOnlyOnce],
  ['INSTANCE', readOnlyOnce],
  ['ENDINSTANCE', endInstance],
  ['SYSTEM', refuseRows],
  ...GENERATORS.map((name) => [name, refuse] as const),
]);
