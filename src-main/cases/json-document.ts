import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  modify,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { WorkbenchError } from '../platform/errors';
import { isObject, toPointer, type JsonObject, type JsonPath } from '../platform/json';

export const MAX_JSON_DEPTH = 100;
const BOM = '\uFEFF';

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
    const value: unknown = tree && getNodeValue(tree);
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

  /** A copy with one value set; -1 as the last key appends to an array. */
  with(path: JsonPath, value: unknown, { insert = false } = {}): JsonDocument {
    const repeated = this.repeatedKeys().find(({ key }) => path.includes(key));
    if (repeated) {
      const offset = this.lineStarts[repeated.line - 1];
      throw this.invalid(offset, `"${repeated.key}" is given twice`, 'Merge or remove one.');
    }
    const indent = /^[ \t]+(?=")/m.exec(this.body)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
    const body = applyEdits(
      this.body,
      modify(this.body, path, value, { formattingOptions, isArrayInsertion: insert }),
    );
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
      return this.invalid(previous, `a comma stands before ${found}`, 'Remove that comma.');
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

  private invalid(offset: number, problem: string, hint: string): WorkbenchError {
    const line = this.lineOf(offset);
    return new WorkbenchError('InvalidJson', `${this.file}, line ${line}: ${problem}.`, {
      hint,
      details: { file: this.file, line },
    });
  }
}
