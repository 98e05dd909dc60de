import { isObject, valueAt, type JsonObject, type JsonPath } from '../../platform/json';
import { alternativesHint, nearestName } from '../../platform/suggest';
import type { JsonDocument } from '../json-document';
import type { Fix, Problem } from '../schema';

export type Severity = Problem['severity'];

/** A place in a JSON file, which may hold nothing. It makes the problems and fixes for there. */
export class Spot {
  constructor(
    readonly document: JsonDocument,
    readonly at: JsonPath = [],
  ) {}

  get value(): unknown {
    return valueAt(this.document.value, this.at);
  }

  get key(): string {
    return String(this.at.at(-1) ?? '');
  }

  /** How a message names it: by its key, or by that of the list that it is in. */
  get label(): string {
    return this.at.findLast((key) => typeof key === 'string') ?? 'The file';
  }

  get text(): string | undefined {
    const { value } = this;
    return typeof value === 'string' ? value : undefined;
  }

  get object(): JsonObject {
    const { value } = this;
    return isObject(value) ? value : {};
  }

  get parent(): Spot {
    return new Spot(this.document, this.at.slice(0, -1));
  }

  /** The members of an object, and none of anything else. */
  get members(): Spot[] {
    return Object.keys(this.object).map((key) => this.child(key));
  }

  /** The items of a list, and none of anything else. */
  get items(): Spot[] {
    const { value } = this;
    return Array.isArray(value) ? value.map((_, index) => this.child(index)) : [];
  }

  /** Members at any depth, outermost first. */
  get descendants(): Spot[] {
    const inItems = this.items.flatMap((item) => item.descendants);
    return [...this.members.flatMap((member) => [member, ...member.descendants]), ...inItems];
  }

  /** The text here, or the texts of the list here, but for empty ones. */
  get names(): { spot: Spot; name: string }[] {
    return [this, ...this.items].flatMap((spot) => (spot.text ? { spot, name: spot.text } : []));
  }

  child(...path: JsonPath): Spot {
    return new Spot(this.document, [...this.at, ...path]);
  }

  problem(severity: Severity, type: string, message: string, hint: string, fix?: Fix): Problem {
    const place = this.document.place(this.at);
    return { severity, type, message, hint, ...place, ...(fix && { fixes: [fix] }) };
  }

  /** For a text here that is none of the `valid` ones. */
  unknownName(type: string, message: string, valid: readonly string[], plural: string): Problem {
    const nearest = nearestName(this.text ?? '', valid);
    const hint = alternativesHint(this.text ?? '', valid, plural);
    return this.problem('error', type, message, hint, nearest ? this.setTo(nearest) : undefined);
  }

  setTo(value: unknown): Fix {
    const { file, pointer } = this.document.place(this.at);
    const written = JSON.stringify(value);
    const title = this.value === undefined ? `Add ${this.key}: ${written}` : `Write ${written}`;
    return { title, edits: [{ op: 'set', file, pointer, value }] };
  }

  moveTo(target: Spot, title: string): Fix {
    const { file, pointer } = this.document.place(this.at);
    const to = this.document.place(target.at).pointer;
    return { title, edits: [{ op: 'move', file, pointer, to }] };
  }

  renameTo(key: string): Fix {
    return this.moveTo(this.parent.child(key), `Rename ${this.key} to ${key}`);
  }

  removal(): Fix {
    const { file, pointer } = this.document.place(this.at);
    return { title: `Remove ${this.key}`, edits: [{ op: 'remove', file, pointer }] };
  }
}
