import type { Place } from '../json-document';
import type { JsonEdit } from '../schema';

/** Something that an older Kratos took, and today's does not. */
export interface Finding extends Place {
  rule: string;
  severity: 'error' | 'warning';
  message: string;
  /** What the edits do, or else what the user can do. */
  remedy: string;
  edits: JsonEdit[];
  /** The mesh whose point conditions are to go. */
  mesh?: string;
}

export const isMendable = ({ edits, mesh }: Finding) => edits.length > 0 || mesh !== undefined;
