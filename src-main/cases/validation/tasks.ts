import { cellsOfBlocks } from '../../mesh/cells';
import type { MdpaFile } from '../../mesh/formats/mdpa/read';
import { membersOf, partsByPath } from '../../mesh/query/parts';
import { meshFiles, oncePerRevision } from '../../meshes/mesh-files';
import { findProblems, MAX_LISTED_IDS, orphanRows } from '../../meshes/validation';

/** By the part's path, "" being the whole mesh: its first conditions that lie on no element. */
function orphansByPart({ mesh, lines }: MdpaFile) {
  const orphans = orphanRows(mesh);
  const { ids } = cellsOfBlocks(mesh.conditions);
  const isOrphan = new Set(orphans);
  const inParts = partsByPath(mesh.parts).map(([part, members]) => ({
    part,
    rows: Array.from(membersOf(members, 'conditions').filter((row) => isOrphan.has(row))),
  }));
  return [...inParts, { part: '', rows: orphans }]
    .filter(({ rows }) => rows.length > 0)
    .map(({ part, rows }) => ({
      part,
      line: lines.conditions[rows[0]],
      ids: rows.slice(0, MAX_LISTED_IDS).map((row) => ids[row]),
    }));
}

const faultsOf = oncePerRevision((source, file) => {
  const problems = findProblems(source, file);
  const { mesh, lines } = source;
  const hasOrphans = problems.some(({ code }) => code === 'condition_without_parent');
  const blocks = (['elements', 'conditions'] as const).flatMap((kind) =>
    mesh[kind].map((block) => ({ kind, name: block.name, line: lines.headers.get(block) })),
  );
  const hasOnlySimplices = mesh.elements.every(({ cell }) => cell.nodeCount === cell.dimension + 1);
  return { problems, orphans: hasOrphans ? orphansByPart(source) : [], blocks, hasOnlySimplices };
});

export type MeshFaults = ReturnType<typeof faultsOf>;

/** These run in the compute process. */
export const validationTasks = {
  async meshFaults({ file }: { file: string }): Promise<MeshFaults> {
    return faultsOf(await meshFiles.read(file), file);
  },
};

export type ValidationTasks = typeof validationTasks;
