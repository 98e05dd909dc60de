import { toPointer, type JsonObject, type JsonPath } from '../../platform/json';
import type { ProcessEntry } from '../references';
import type { Fix, Problem, UnitSystem } from '../schema';

export interface Source {
  file: string;
  at: JsonPath;
}

export type Physics = 'structural' | 'thermal' | 'fluid';

export interface Process extends ProcessEntry, Source {}

export interface Material extends Source {
  entry: JsonObject;
  /** The variables written without a decimal point. */
  integers: string[];
}

/** One solver on one mesh, as plain data for the compute process. `at` leads to its settings. */
export interface Field extends Source {
  physics: Physics | null;
  /** In lower case, without underscores. */
  solverType: string;
  solver: JsonObject;
  dimension: number | null;
  meshFile: string;
  /** Its own root model part first, then those that share its nodes. */
  roots: string[];
  /** Null if another solver drives the time. */
  period: [start: number, end: number] | null;
  processes: Process[];
  materials: Material[];
  units: UnitSystem | null;
  /** Another solver or an earlier stage may load it. */
  isCoupled: boolean;
  /** Modelers or processes change the mesh, or its materials could not be read. */
  isOpaque: boolean;
  /** Names what might supply anything that seems to be missing. */
  unknown: string | null;
}

export interface Finding extends Omit<Problem, 'file' | 'line' | 'pointer'> {
  source: Source;
}

export function within({ file, at }: Source, ...keys: JsonPath): Source {
  return { file, at: [...at, ...keys] };
}

export function parameterOf(process: Process, ...keys: JsonPath): Source {
  return within(process, 'parameters' in process.block ? 'parameters' : 'Parameters', ...keys);
}

export function setting(title: string, { file, at }: Source, value: unknown): Fix {
  return { title, edits: [{ op: 'set', file, pointer: toPointer(at), value }] };
}

/** An error blocks the run, so it is only a warning if something unknown might put it right. */
export function unlessSupplied(unknown: string | null, finding: Finding): Finding {
  if (!unknown || finding.severity === 'warning') return finding;
  const hint = `${finding.hint} Ignore this if ${unknown} sees to it.`;
  return { ...finding, severity: 'warning', hint };
}
