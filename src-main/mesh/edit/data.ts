import { concatenate, sortedUnique } from '../columns';
import { FLAGS } from '../formats/mdpa/read-data';
import { NO_SIZE, sizesOf, type DataBlock, type Mesh } from '../model';
import { chooseNodes, type NodeChoice } from '../select/choose';
import { takeDataRows } from './data-rows';
import { countOf, indicesOfIds } from './members';
import { checkVariableName } from './names';
import { refuseEdit } from './refuse';
import { joinRows, maskOf, rowsWhere, takeRows } from './rows';
import { parseValue, refuseValue, type GivenValue } from './values';

const BOOLEANS = new Map(Object.entries({ true: 1, True: 1, false: 0, False: 0 }));

function numericValue(variable: string, given: GivenValue) {
  const value = parseValue(variable, given);
  if (typeof value !== 'string') return value;
  const hint = 'Data holds numbers, vectors such as [3](1,0,0), and matrices.';
  return BOOLEANS.get(value) ?? refuseValue(variable, value, hint);
}

function blockOf(
  variable: string,
  indices: Uint32Array,
  values: (number | number[] | number[][])[],
): DataBlock {
  const sizes = values.flatMap((value) =>
    Array.isArray(value) ? sizesOf(value) : [NO_SIZE, NO_SIZE],
  );
  return {
    variable,
    indices,
    isFlag: false,
    fixed: new Uint8Array(),
    sizes: Int32Array.from(sizes),
    values: Float64Array.from(values.flat(2)),
  };
}

function withoutRows(blocks: DataBlock[], variable: string, leaving: Uint8Array): DataBlock[] {
  return blocks.flatMap((block) => {
    if (block.variable !== variable) return block;
    const rows = rowsWhere(block.indices.length, (row) => !leaving[block.indices[row]]);
    return rows.length > 0 ? takeDataRows(block, rows) : [];
  });
}

function refuseMixedForms(blocks: DataBlock[]): void {
  const forms = new Set<string>();
  for (const { sizes } of blocks) {
    for (let i = 0; i < sizes.length; i += 2) {
      if (sizes[i] === NO_SIZE) forms.add('numbers');
      else forms.add(sizes[i + 1] === NO_SIZE ? 'vectors' : 'matrices');
    }
  }
  if (forms.size < 2) return;
  const message = `${blocks[0].variable} would hold both ${[...forms].join(' and ')}.`;
  refuseEdit(message, 'A variable has one form. Give all its values in that form.');
}

/** New rows go last, since Kratos lets a later DISPLACEMENT replace an earlier DISPLACEMENT_X. */
function withRows(blocks: DataBlock[], added: DataBlock): DataBlock[] {
  if (added.indices.length === 0) return blocks;
  refuseMixedForms([...blocks.filter(({ variable }) => variable === added.variable), added]);
  const last = blocks.at(-1);
  if (last?.variable !== added.variable) return [...blocks, added];
  return blocks.with(-1, {
    ...last,
    indices: joinRows(last.indices, added.indices),
    fixed: joinRows(last.fixed, added.fixed),
    sizes: joinRows(last.sizes, added.sizes),
    values: joinRows(last.values, added.values),
  });
}

interface NodalValue extends NodeChoice {
  variable: string;
  value: GivenValue;
  fixed: boolean;
}

function nodalRows(nodes: Uint32Array, { variable, value: given, fixed }: NodalValue): DataBlock {
  const value = numericValue(variable, given);
  if (FLAGS.has(variable)) {
    if (fixed || (value !== 0 && value !== 1)) {
      refuseEdit(`${variable} is a flag.`, 'Give 1 to set it or 0 to clear it, without fixed.');
    }
    return { ...blockOf(variable, value === 1 ? nodes : new Uint32Array(), []), isFlag: true };
  }
  if (fixed && Array.isArray(value)) {
    refuseEdit('Kratos cannot fix a vector.', `Fix each component, such as ${variable}_X.`);
  }
  const one = {
    ...blockOf(variable, Uint32Array.of(0), [value]),
    fixed: Uint8Array.of(Number(fixed)),
  };
  return { ...repeated(one, nodes.length), indices: nodes };
}

function repeated({ fixed, sizes, values, ...block }: DataBlock, count: number): DataBlock {
  const firsts = new Uint32Array(count);
  return {
    ...block,
    fixed: takeRows(fixed, firsts),
    sizes: takeRows(sizes, firsts, 2),
    values: takeRows(values, firsts, values.length),
  };
}

export function setNodalData(mesh: Mesh, options: NodalValue) {
  const nodes = chooseNodes(mesh, options);
  const others = withoutRows(
    mesh.nodalData,
    options.variable,
    maskOf(mesh.nodes.ids.length, nodes),
  );
  const nodalData = withRows(others, nodalRows(nodes, options));
  return { mesh: { ...mesh, nodalData }, result: { set: nodes.length } };
}

interface EntityValues {
  kind: 'elemental' | 'conditional';
  variable: string;
  values?: Record<string, GivenValue> | null;
  remove_ids?: number[] | null;
}

export function setEntityData(
  mesh: Mesh,
  { variable, values, remove_ids, ...options }: EntityValues,
) {
  checkVariableName(variable);
  const kind = options.kind === 'elemental' ? 'elements' : 'conditions';
  const key = `${options.kind}Data` as const;
  const updated = indicesOfIds(mesh, kind, Object.keys(values ?? {}).map(Number));
  const removed = sortedUnique(indicesOfIds(mesh, kind, remove_ids ?? []));
  const touched = sortedUnique(concatenate([updated, removed]));
  if (touched.length < updated.length + removed.length) {
    refuseEdit('An id is both in values and in remove_ids.', 'Name it in one of the two.');
  }
  const count = countOf(mesh, kind);
  const blocks = mesh[key].filter((block) => block.variable === variable);
  const hasValue = maskOf(count, concatenate(blocks.map(({ indices }) => indices)));
  const result = { updated: updated.length, removed: removed.filter((at) => hasValue[at]).length };
  if (result.updated + result.removed === 0) {
    refuseEdit('There is nothing to change.', `Give values, or remove_ids that have ${variable}.`);
  }
  const parsed = Object.values(values ?? {}).map((given) => numericValue(variable, given));
  const others = withoutRows(mesh[key], variable, maskOf(count, touched));
  return { mesh: { ...mesh, [key]: withRows(others, blockOf(variable, updated, parsed)) }, result };
}
