import { writeFile } from 'node:fs/promises';
import { hasPart } from '../../mesh/edit/parts';
import { writeMdpaChunks } from '../../mesh/formats/mdpa/write';
import type { Mesh } from '../../mesh/model';
import { meshFiles } from '../../meshes/mesh-files';
import { provide, sharersOf, type MeshNeed } from './mesh-needs';
import { partFacts, samplePart, type PartFacts, type PartQuery } from './part-facts';

const known = new WeakMap<Mesh, Map<string, PartFacts>>();

/** A case is checked after each keystroke, so facts are kept while the mesh is. */
function cachedFacts(mesh: Mesh, query: PartQuery): PartFacts {
  const byQuery = known.get(mesh) ?? new Map<string, PartFacts>();
  const key = JSON.stringify(query);
  const facts = byQuery.get(key) ?? partFacts(mesh, query);
  known.set(mesh, byQuery.set(key, facts));
  return facts;
}

export const conditionTasks = {
  /** Tells what the mesh would get, and writes it so if there is a `draft`. */
  async provideForCondition({
    file,
    need,
    draft,
  }: {
    file: string;
    need: MeshNeed;
    draft?: string;
  }) {
    const source = (await meshFiles.read(file)).mesh;
    const { mesh, carrier, notes, warnings = [] } = provide(source, need);
    if (draft) await writeFile(draft, writeMdpaChunks(mesh));
    const facts = partFacts(mesh, { ...need, carrier });
    const sharers = sharersOf(mesh, carrier, need.rivals);
    return { isChanged: mesh !== source, carrier, notes, warnings, facts, sharers };
  },

  /** Null for a part that the mesh lacks. */
  async describeLoadedPart({
    file,
    query,
    samples,
  }: {
    file: string;
    query: PartQuery;
    samples: number;
  }) {
    const { mesh } = await meshFiles.read(file);
    if (query.path && !hasPart(mesh, query.path)) return null;
    const sample = samples > 0 ? samplePart(mesh, query, samples) : null;
    return { facts: cachedFacts(mesh, query), sample };
  },
};

export type ConditionTasks = typeof conditionTasks;
