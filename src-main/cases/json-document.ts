import {
  createScanner,
  findNodeAtLocation,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { WorkbenchError } from '../platform/errors';
import { fromPointer, isObject, toPointer, valueAt } from '../platform/json';
import type { JsonObject, JsonPath } from '../platform/json';
import { formatKratosValue } from './format-json';
import { insertMember, removeMember, renameProperty, replaceNode, textOf } from './json-text';

const MAX_JSON_DEPTH = 100;
const BOM = '\uFEFF';

const nested = (text: string) => text.replaceAll('\n', '\n  ');

/** Inherits no key such as "constructor", yet can stand where a text or a number was expected. */
const BARE_OBJECT: object = Object.create(null, { [Symbol.toPrimitive]: { value: () => '{…}' } });

function valueOf({ type, children = [], value }: Node): unknown {
  if (type === 'array') return children.map(valueOf);
  if (type !== 'object') return value;
  const object: JsonObject = Object.create(BARE_OBJECT);
  for (const { children: [key, member] = [] } of children) object[key.value] = valueOf(member);
  return object;
}

export interface Place {
  file: string;
  pointer: string;
  line: number;
}

/** A Kratos JSON file: comments and a BOM are allowed, and edits keep them. */
export class JsonDocument {
  readonly value: JsonObject;
  private readonly body: string;
  private readonly tree: Node;
  private readonly lineStarts: number[];

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    this.body = text.startsWith(BOM) ? text.slice(1) : text;
    const lineEnds = [...this.body.matchAll(/\r\n?|\n/g)];
    this.lineStarts = [0, ...lineEnds.map((end) => end.index + end[0].length)];
    this.refuseDeepNesting();
    const errors: ParseError[] = [];
    const tree = parseTree(this.body, errors);
    if (errors.length > 0) throw this.syntaxError(errors[0]);
    const value: unknown = tree && valueOf(tree);
    if (!tree || !isObject(value)) {
      throw this.invalid(0, 'it does not hold a JSON object', 'It must start with {.');
    }
    this.tree = tree;
    this.value = value;
  }

  /** Where a value stands, or else the nearest object around it. */
  place(path: JsonPath): Place {
    let node: Node | undefined;
    for (let length = path.length; !node; length--) {
      node = findNodeAtLocation(this.tree, path.slice(0, length));
    }
    return { file: this.file, pointer: toPointer(path), line: this.lineOf(node.offset) };
  }

  /** A value as it is written, which tells 15 from 15.0. */
  textAt(path: JsonPath): string | undefined {
    const node = findNodeAtLocation(this.tree, path);
    return node && textOf(this.body, node);
  }

  /** Whether a number, or a list of them, is written with a point or an exponent. */
  hasRealAt(path: JsonPath): boolean {
    return /^[^"]*\d[.eE]/.test(this.textAt(path) ?? '');
  }

  /** Keys given twice in one object. Kratos silently keeps the last. */
  repeatedKeys(node = this.tree): { key: string; line: number }[] {
    const children = node.children ?? [];
    const repeated = children.flatMap((child) => this.repeatedKeys(child));
    const seen = new Set<string>();
    for (const property of node.type === 'object' ? children : []) {
      const key = String(property.children?.[0].value);
      if (seen.has(key)) repeated.push({ key, line: this.lineOf(property.offset) });
      seen.add(key);
    }
    return repeated;
  }

  /**
   * A copy with one value set. Missing objects on the way are made, -1 as the last key appends to
   * an array, and what is equal already keeps its text. With `keepReals`, 3 in place of 2.5 is 3.0.
   */
  with(path: JsonPath, value: unknown, { insert = false, keepReals = false } = {}): JsonDocument {
    const old = insert ? undefined : valueAt(this.value, path);
    if (JSON.stringify(old) === JSON.stringify(value)) return this;
    if (isObject(old) && isObject(value)) {
      const gone = Object.keys(old).filter((key) => !Object.hasOwn(value, key));
      const kept = gone.reduce((edited: JsonDocument, key) => edited.without([...path, key]), this);
      return Object.entries(value).reduce((edited, [key, member]) => {
        return edited.with([...path, key], member, { keepReals });
      }, kept);
    }
    if (Array.isArray(old) && Array.isArray(value) && old.length === value.length) {
      return value.reduce((edited: JsonDocument, item: unknown, index) => {
        return edited.with([...path, index], item, { keepReals });
      }, this);
    }
    const wasReal = keepReals && !isObject(old) && this.hasRealAt(path);
    return this.withText(path, formatKratosValue(value, path, wasReal), insert);
  }

  /** A copy with the members of `changes` set, at any depth, and the others kept. */
  merged(path: JsonPath, changes: unknown): JsonDocument {
    if (!isObject(changes) || !isObject(valueAt(this.value, path))) return this.with(path, changes);
    return Object.entries(changes).reduce((edited: JsonDocument, [key, member]) => {
      return edited.merged([...path, key], member);
    }, this);
  }

  /** A copy without a value, and without the comments inside it. */
  without(path: JsonPath): JsonDocument {
    const node = this.editable(path);
    if (!node?.parent) return this;
    return this.copy(removeMember(this.body, node.parent.type === 'property' ? node.parent : node));
  }

  /** A copy with a value under another path. The comments inside it go along. */
  moved(from: JsonPath, to: JsonPath): JsonDocument {
    const node = this.editable(from);
    if (!node?.parent) return this;
    const isSibling = toPointer(from.slice(0, -1)) === toPointer(to.slice(0, -1));
    if (isSibling && node.parent.type === 'property' && !this.editable(to)) {
      return this.copy(renameProperty(this.body, node.parent, String(to.at(-1))));
    }
    return this.without(from).withText(to, textOf(this.body, node), false);
  }

  /** The path of a JSON pointer. Its `-` becomes -1. */
  pathOf(pointer: string, base: JsonPath = []): JsonPath {
    if (!/^(\/([^~/]|~[01])*)*$/.test(pointer)) {
      throw new WorkbenchError('ValidationError', `"${pointer}" is not a JSON pointer.`, {
        hint: 'Start each key with a slash, as in /solver_settings/max_iteration.',
      });
    }
    const path = [...base];
    for (const key of fromPointer(pointer)) {
      const isIndex = Array.isArray(valueAt(this.value, path)) && /^(0|[1-9]\d*)$/.test(key);
      path.push(key === '-' ? -1 : isIndex ? Number(key) : key);
    }
    return path;
  }

  private withText(path: JsonPath, fresh: string, insert: boolean): JsonDocument {
    const node = insert ? undefined : this.editable(path);
    if (node) return this.copy(replaceNode(this.body, node, fresh));
    const [parentPath, key] = [path.slice(0, -1), path[path.length - 1]];
    const parent = this.editable(parentPath);
    if (!parent) {
      if (key === -1) return this.withText(parentPath, `[\n  ${nested(fresh)}\n]`, false);
      const member = `${JSON.stringify(String(key))}: ${nested(fresh)}`;
      return this.withText(parentPath, `{\n  ${member}\n}`, false);
    }
    const count = parent.children?.length ?? 0;
    if (parent.type === 'object' && typeof key === 'string') {
      return this.copy(insertMember(this.body, parent, count, `${JSON.stringify(key)}: ${fresh}`));
    }
    if (parent.type === 'array' && typeof key === 'number' && key <= count) {
      return this.copy(insertMember(this.body, parent, key < 0 ? count : key, fresh));
    }
    const holds = parent.type === 'array' ? `a list of ${count}` : `a JSON ${parent.type}`;
    const message = `${this.file} has no place for ${toPointer(path)}: ${toPointer(parentPath)} is ${holds}.`;
    throw new WorkbenchError('ValidationError', message, {
      hint: 'Check the pointer. Lists count from 0, and /- appends to one.',
    });
  }

  private editable(path: JsonPath): Node | undefined {
    const repeated = this.repeatedKeys().find(({ key }) => path.includes(key));
    if (repeated) {
      const offset = this.lineStarts[repeated.line - 1];
      throw this.invalid(offset, `"${repeated.key}" is given twice`, 'Merge or remove one.');
    }
    return findNodeAtLocation(this.tree, path);
  }

  private copy(body: string): JsonDocument {
    return new JsonDocument(this.file, this.text.startsWith(BOM) ? BOM + body : body);
  }

  private lineOf(offset: number): number {
    return this.lineStarts.findLastIndex((start) => start <= offset) + 1;
  }

  private refuseDeepNesting(): void {
    const scanner = createScanner(this.body, true);
    let depth = 0;
    while (scanner.getPosition() < this.body.length) {
      scanner.scan();
      const first = this.body[scanner.getTokenOffset()];
      if (first === '{' || first === '[') depth++;
      if (first === '}' || first === ']') depth = Math.max(0, depth - 1);
      if (depth > MAX_JSON_DEPTH) {
        const problem = `it nests deeper than ${MAX_JSON_DEPTH} levels`;
        throw this.invalid(scanner.getTokenOffset(), problem, 'Check its brackets.');
      }
    }
  }

  private syntaxError({ error, offset, length }: ParseError): WorkbenchError {
    const found = this.body.slice(offset, offset + Math.min(length, 30));
    const previous = this.tokenOffsetBefore(offset);
    if (/^[}\]]/.test(found) && this.body[previous] === ',') {
      const problem = `a comma stands before ${found}`;
      return this.invalid(previous, problem, 'Remove that comma.', { trailing_comma: true });
    }
    if (/\d,$/.test(this.body.slice(0, offset)) && /^\d/.test(found)) {
      return this.invalid(offset, 'a number has a decimal comma', 'Write a decimal point.');
    }
    const problem = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
    return this.invalid(
      offset,
      `${problem.toLowerCase()} at ${found ? `"${found}"` : 'the end'}`,
      'Kratos reads JSON with // and /* */ comments. Keys and text need straight double quotes.',
    );
  }

  private tokenOffsetBefore(offset: number): number {
    const scanner = createScanner(this.body, true);
    let previous = 0;
    for (scanner.scan(); scanner.getTokenOffset() < offset; scanner.scan()) {
      previous = scanner.getTokenOffset();
    }
    return previous;
  }

  private invalid(offset: number, problem: string, hint: string, more = {}): WorkbenchError {
    const line = this.lineOf(offset);
    return new WorkbenchError('InvalidJson', `${this.file}, line ${line}: ${problem}.`, {
      hint,
      details: { file: this.file, line, ...more },
    });
  }
}
