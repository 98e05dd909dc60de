import { IdIndex, NOT_FOUND } from '../id-index';
import { SINGULAR, type MemberKind, type Mesh } from '../model';
import { highestId, idsOf, refuseHighId } from './members';
import { refuseEdit } from './refuse';

/** The wanted ids, if they are free, and for the rest those after the highest. */
export function newIds(mesh: Mesh, kind: MemberKind, wanted: (number | null | undefined)[]) {
  const taken = IdIndex.of(idsOf(mesh, kind));
  let last = wanted.reduce<number>((high, id) => Math.max(high, id ?? 0), highestId(mesh, kind));
  return Uint32Array.from(wanted, (asked) => {
    const id = asked ?? ++last;
    refuseHighId(kind, id);
    if (taken.indexOf(id) !== NOT_FOUND) {
      refuseEdit(`The ${SINGULAR[kind]} id ${id} is taken.`, 'Leave ids out to get free ones.');
    }
    taken.add(id);
    return id;
  });
}
