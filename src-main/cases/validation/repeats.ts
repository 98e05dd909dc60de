import type { Problem } from '../schema';
import { OUTDATED } from '../upgrade/upgrade';

const editsOf = ({ fixes = [] }: Problem) => fixes.flatMap(({ edits = [] }) => edits);

const isWithin = (pointer: string, outer: string) => `${pointer}/`.startsWith(`${outer}/`);

/** Whether mending one problem also mends another, such as a key missing because it is misspelt. */
function isMendedBy(problem: Problem, other: Problem): boolean {
  const { file, pointer, type } = problem;
  if (other === problem || pointer === undefined || other.file !== file) return false;
  const supplies = (target?: string) =>
    target !== undefined && (isWithin(pointer, target) || isWithin(target, pointer));
  const edits = editsOf(other);
  if (type === 'MissingKey' && edits.some(({ to }) => supplies(to))) return true;
  if (other.type !== OUTDATED) return false;
  return other.pointer === pointer || edits.some((edit) => isWithin(pointer, edit.pointer));
}

/** The inspection's problems, then each of `found` that says something new. */
export function withoutRepeats(inspected: Problem[], found: Problem[]): Problem[] {
  const all = [...inspected, ...found];
  const menders = all.filter((one) => one.type === OUTDATED || editsOf(one).some(({ to }) => to));
  const identity = ({ type, file, pointer, message }: Problem) =>
    JSON.stringify([type, file, pointer, message]);
  const seen = new Set(inspected.map(identity));
  const fresh = found.filter((problem) => {
    if (seen.has(identity(problem))) return false;
    seen.add(identity(problem));
    return !menders.some((other) => isMendedBy(problem, other));
  });
  return [...inspected, ...fresh];
}
