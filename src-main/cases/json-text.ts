// Edits that touch only the characters they must, so that comments and layout stay.
import { createScanner, type Node } from 'jsonc-parser';

const splice = (text: string, start: number, end: number, insert = '') =>
  text.slice(0, start) + insert + text.slice(end);

const endOf = (node: Node) => node.offset + node.length;

function lineStart(text: string, offset: number): number {
  return Math.max(text.lastIndexOf('\n', offset - 1), text.lastIndexOf('\r', offset - 1)) + 1;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
}

const startsLine = (text: string, offset: number) =>
  text.slice(lineStart(text, offset), offset).trim() === '';

const lineEndOf = (text: string) => /\r\n?|\n/.exec(text)?.[0] ?? '\n';
const indentStepOf = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

/** `fresh` is indented by two spaces a level; it takes on the file's own style. */
function restyle(text: string, fresh: string, indent: string): string {
  const step = indentStepOf(text);
  return fresh.replace(/\n((?: {2})*)/g, (_match, spaces: string) => {
    return lineEndOf(text) + indent + step.repeat(spaces.length / 2);
  });
}

/** Where the first token at or after an offset starts, past any comments. */
function nextToken(text: string, offset: number): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return scanner.getTokenOffset();
}

export function withoutTrailingCommas(text: string): string {
  const scanner = createScanner(text, true);
  const commas: number[] = [];
  for (let previous = 0; scanner.getPosition() < text.length;) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    if (text[previous] === ',' && /[}\]]/.test(text.charAt(offset))) commas.push(previous);
    previous = offset;
  }
  const starts = [0, ...commas.map((comma) => comma + 1)];
  return starts.map((start, index) => text.slice(start, commas[index])).join('');
}

export function replaceNode(text: string, node: Node, fresh: string): string {
  return splice(text, node.offset, endOf(node), restyle(text, fresh, indentAt(text, node.offset)));
}

export function renameProperty(text: string, property: Node, key: string): string {
  const [name] = property.children ?? [];
  return splice(text, name.offset, endOf(name), JSON.stringify(key));
}

/** `member` is an array's item or an object's property. */
export function removeMember(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const isLast = siblings.at(-1) === member;
  const beforeComma = isLast ? siblings.at(-2) : member;
  const comma = beforeComma && nextToken(text, endOf(beforeComma));
  let [start, end] = [member.offset, endOf(member)];
  let rest = text;
  if (comma !== undefined) rest = splice(text, comma, comma + 1);
  if (comma !== undefined && isLast) [start, end] = [start - 1, end - 1];
  const blank = /^[ \t]*(\r\n?|\n)?/.exec(rest.slice(end)) ?? [''];
  const emptiesLine = startsLine(rest, start) && blank[1] !== undefined;
  if (emptiesLine) return splice(rest, lineStart(rest, start), end + blank[0].length);
  return splice(rest, start, isLast || blank[1] ? end : end + blank[0].length);
}

/** Puts `fresh`, an item or a whole property, at a place among the members of a container. */
export function insertMember(text: string, container: Node, place: number, fresh: string): string {
  const members = container.children ?? [];
  const newLine = lineEndOf(text);
  const outer = indentAt(text, container.offset);
  const neighbour = members.at(Math.min(place, members.length - 1));
  const hasOwnLine = neighbour !== undefined && startsLine(text, neighbour.offset);
  const indent = neighbour ? indentAt(text, neighbour.offset) : outer + indentStepOf(text);
  const styled = restyle(text, fresh, indent);
  const gap = hasOwnLine ? newLine + indent : ' ';
  if (neighbour && place < members.length) {
    return splice(text, neighbour.offset, neighbour.offset, `${styled},${gap}`);
  }
  const close = endOf(container) - 1;
  // After the comments that follow the last member, which belong to it.
  const tail = text.slice(0, close).trimEnd().length;
  if (!neighbour) return splice(text, tail, close, newLine + indent + styled + newLine + outer);
  const added = hasOwnLine
    ? splice(text, tail, tail, gap + styled)
    : splice(text, endOf(neighbour), endOf(neighbour), gap + styled);
  return splice(added, endOf(neighbour), endOf(neighbour), ',');
}

/** A value's own text, comments included, in the indentation that `restyle` takes. */
export function textOf(text: string, node: Node): string {
  const [outer, step] = [indentAt(text, node.offset), indentStepOf(text)];
  return text.slice(node.offset, endOf(node)).replace(/(?:\r\n?|\n)([ \t]*)/g, (_match, own) => {
    const levels = Math.max(0, Math.round((String(own).length - outer.length) / step.length));
    return `\n${'  '.repeat(levels)}`;
  });
}
