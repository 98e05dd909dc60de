export type JsonObject = Record<string, unknown>;
export type JsonPath = (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(root: unknown, path: JsonPath): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}

export function stringAt(root: unknown, ...path: JsonPath): string | null {
  const value = valueAt(root, path);
  return typeof value === 'string' ? value : null;
}

export function numberAt(root: unknown, ...path: JsonPath): number | null {
  const value = valueAt(root, path);
  return typeof value === 'number' ? value : null;
}

export function objectAt(root: unknown, ...path: JsonPath): JsonObject {
  const value = valueAt(root, path);
  return isObject(value) ? value : {};
}

/** Every object in a document, outermost first. */
export function* objectsIn(value: unknown, path: JsonPath = []): Generator<[JsonObject, JsonPath]> {
  if (isObject(value)) {
    yield [value, path];
    for (const [key, member] of Object.entries(value)) yield* objectsIn(member, [...path, key]);
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* objectsIn(item, [...path, index]);
  }
}

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(record).map(([name, value]) => [name, change(value, name)]),
  );
}

/** RFC 6901. */
export function toPointer(path: JsonPath): string {
  return path.map((key) => `/${`${key}`.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

export function fromPointer(pointer: string): string[] {
  const keys = pointer.split('/').slice(1);
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}
