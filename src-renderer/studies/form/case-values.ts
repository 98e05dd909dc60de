// The values of a case's JSON files that a study can vary.
import { getNodePath, getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { keyOf, type Place } from '../axes';

export interface CaseValue extends Place {
  value: unknown;
  /** Its key, and what it belongs to. */
  label: string;
}

/** Settings that change no result. */
const INERT = /^\/output_processes\/|\/(echo_level|properties_id|domain_size|buffer_size)$/;

function ownerOf(node: Node): string | undefined {
  for (let above = node.parent; above; above = above.parent) {
    if (above.type !== 'object') continue;
    const { model_part_name: part, variable_name: variable } = getNodeValue(above);
    const isOfList = getNodePath(above).some((key) => typeof key === 'number');
    if (typeof part === 'string' && isOfList) return variable ? `${variable} on ${part}` : part;
  }
  return getNodePath(node)
    .filter((key) => typeof key === 'string')
    .at(-2);
}

function caseValue(file: string, node: Node): CaseValue {
  const pointer = getNodePath(node)
    .map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`)
    .join('');
  const label = [keyOf(pointer), ownerOf(node)].filter(Boolean).join(' · ');
  return { file, pointer, value: getNodeValue(node), label };
}

function valuesWithin(node: Node): Node[] {
  const children = node.children ?? [];
  return node.type === 'object' ? children.flatMap((pair) => pair.children?.[1] ?? []) : children;
}

function leavesOf(node: Node): Node[] {
  return node.children ? valuesWithin(node).flatMap(leavesOf) : [node];
}

export function numbersIn(file: string, text: string): CaseValue[] {
  const root = parseTree(text);
  return (root ? leavesOf(root) : [])
    .filter(({ type }) => type === 'number')
    .map((node) => caseValue(file, node))
    .filter(({ pointer }) => !INERT.test(pointer));
}

/** The value that the cursor is in, or whose key it is in; failing that, the first on its line. */
export function valueAt(file: string, text: string, offset: number): CaseValue | undefined {
  const root = parseTree(text);
  if (!root?.children) return undefined;
  const leaves = leavesOf(root);
  const lineStart = text.slice(0, offset).lastIndexOf('\n') + 1;
  const lineEnd = offset + text.slice(offset).search(/\n|$/);
  const onLine = leaves.filter((leaf) => leaf.offset >= lineStart && leaf.offset < lineEnd);
  const node = onLine.find((leaf) => leaf.offset + leaf.length >= offset) ?? onLine.at(-1);
  return node && caseValue(file, node);
}
