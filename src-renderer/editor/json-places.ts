import { findNodeAtOffset, parseTree, type Node } from 'jsonc-parser';

export interface Span {
  start: number;
  end: number;
}

function childAt(parent: Node, key: string): Node | undefined {
  if (parent.type === 'array') return parent.children?.[Number(key)];
  // Of a repeated key, Kratos reads the last.
  return parent.children?.findLast(({ children }) => children?.[0].value === key)?.children?.[1];
}

/** What to underline for a JSON pointer: the value with its key, or the head of a container. */
export function spanOfPointer(text: string, pointer: string): Span | undefined {
  let node = parseTree(text);
  if (!node) return undefined;
  for (const key of pointer.split('/').slice(1)) {
    const child: Node | undefined = childAt(node, key.replaceAll('~1', '/').replaceAll('~0', '~'));
    if (!child) break;
    node = child;
  }
  const key = node.parent?.type === 'property' ? node.parent.children?.[0] : undefined;
  const isOneLine = !text.slice(node.offset, node.offset + node.length).includes('\n');
  if (isOneLine) return { start: (key ?? node).offset, end: node.offset + node.length };
  const head = key ?? node.children?.at(0) ?? node;
  const lineEnd = text.slice(head.offset, head.offset + head.length).search(/[\r\n]|$/);
  return { start: head.offset, end: head.offset + lineEnd };
}

/** The string value that an offset is in. */
export function textValueAt(text: string, offset: number): string | undefined {
  const root = parseTree(text);
  const node = root && findNodeAtOffset(root, offset);
  const isKey = node?.parent?.type === 'property' && node.parent.children?.[0] === node;
  return node?.type === 'string' && !isKey ? String(node.value) : undefined;
}

/** The one stretch of `before` that has to be replaced, and by what, to give `after`. */
export function changeBetween(before: string, after: string): Span & { text: string } {
  const shorter = Math.min(before.length, after.length);
  let same = 0;
  while (same < shorter && before[same] === after[same]) same++;
  // From a line's start, since an edit cannot begin inside CRLF or a surrogate pair.
  const start = same === 0 ? 0 : before.lastIndexOf('\n', same - 1) + 1;
  let kept = 0;
  while (kept < shorter - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  const nextLine = before.indexOf('\n', before.length - kept) + 1;
  const end = nextLine === 0 ? before.length : nextLine;
  return { start, end, text: after.slice(start, after.length - (before.length - end)) };
}
