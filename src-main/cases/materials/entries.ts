import { numberAt, objectAt, stringAt, type JsonObject } from '../../platform/json';
import type { JsonDocument } from '../json-document';

export function materialEntries({ value }: JsonDocument) {
  const list: unknown[] = Array.isArray(value.properties) ? value.properties : [];
  return list.map((entry, index) => ({
    index,
    entry: objectAt(entry) as JsonObject,
    part: stringAt(entry, 'model_part_name') ?? '',
    id: numberAt(entry, 'properties_id'),
    law: stringAt(entry, 'Material', 'constitutive_law', 'name'),
    variables: objectAt(entry, 'Material', 'Variables'),
    tables: objectAt(entry, 'Material', 'Tables'),
  }));
}

export type MaterialEntry = ReturnType<typeof materialEntries>[number];
