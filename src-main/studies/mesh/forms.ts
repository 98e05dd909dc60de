// The three ways to make the levels of a mesh study.
import { copyFile } from 'node:fs/promises';
import type { CaseMesh } from '../../cases/inspect-case';
import { shapeOfName } from '../../mesh/entity-names';
import { MAX_GENERATED_ELEMENTS } from '../../mesh/generate/shape';
import { structuredCells } from '../../mesh/generate/structured';
import { convertOntoCad } from '../../meshes/cad/convert';
import { remeshCad } from '../../meshes/cad/remesh';
import { convertArguments, remeshArguments } from '../../meshes/cad/schema';
import type { MeshServices } from '../../meshes/services';
import type { MeshSummary } from '../../meshes/summary-schema';
import type { MeshTasks } from '../../meshes/tasks';
import { WorkbenchError } from '../../platform/errors';
import type { Progress } from '../../platform/progress';
import type { MeshSpecification } from '../specification';
import type { MeshStudyTasks } from './tasks';

export interface Workshop {
  base: CaseMesh;
  services: MeshServices;
  progress: Progress;
  /** Where the mesh of a level goes, by its index. */
  fileOf: (level: number | string) => string;
}

type Grid = NonNullable<MeshSpecification['mesh']>;

export function refuseLevels(message: string, hint: string): never {
  throw new WorkbenchError('InvalidArguments', message, { hint });
}

function requireEverFiner<Level>(
  name: string,
  levels: Level[],
  isFiner: (level: Level, before: Level) => boolean,
): void {
  const at = levels.findIndex((level, i) => i > 0 && !isFiner(level, levels[i - 1]));
  if (at < 0) return;
  const [level, before] = [levels[at], levels[at - 1]].map((one) => JSON.stringify(one));
  refuseLevels(`In ${name}, ${level} is not finer than ${before}.`, 'Go from coarse to fine.');
}

/** The case's own types, where they fit: a default might be another formulation. */
function gridOptions(grid: Grid, summary: MeshSummary) {
  const cells = structuredCells(grid);
  const own = (kind: 'elements' | 'conditions') => {
    const names = Object.keys(summary[`${kind}_by_type`]);
    const fitting = names.filter((name) => shapeOfName(kind, name) === cells[kind]);
    return fitting.length === 1 ? fitting[0] : undefined;
  };
  return {
    kind: grid.kind,
    size: grid.size,
    triangles: grid.triangles,
    elementName: grid.element_name ?? own('elements'),
    conditionName: grid.condition_name ?? own('conditions'),
  };
}

function differencesFrom(base: MeshSummary, grid: MeshSummary): string[] {
  const cornersOf = ({ bounding_box: { min, max } }: MeshSummary) => [...min, ...max];
  const slack = 1e-9 * Math.hypot(...cornersOf(grid));
  const isElsewhere = cornersOf(base).some((x, i) => Math.abs(x - cornersOf(grid)[i]) > slack);
  const kinds = [
    'elements_by_type',
    'conditions_by_type',
    'elemental_data_by_variable',
    'conditional_data_by_variable',
    'scalar_nodal_data_by_variable',
    'vector_nodal_data_by_variable',
  ] as const;
  const missing = kinds.flatMap((kind) =>
    Object.keys(base[kind]).filter((key) => !grid[kind][key]),
  );
  if (base.num_constraints) missing.push('constraints');
  return [
    ...(isElsewhere ? ["The grid has another size or place than the case's mesh."] : []),
    ...(missing.length > 0
      ? [`The grid lacks these of the case's mesh: ${missing.join(', ')}. refinements keeps them.`]
      : []),
  ];
}

async function makeGrids(grid: Grid, levels: number[][], { base, services, fileOf }: Workshop) {
  requireEverFiner(
    'divisions',
    levels,
    (counts, before) =>
      counts.every((count, i) => count >= before[i]) && counts.some((n, i) => n > before[i]),
  );
  const options = gridOptions(grid, base.summary);
  const notes = [];
  // The finest comes first, so that too large a one is refused at once.
  for (const [level, divisions] of [...levels.entries()].toReversed()) {
    const summary = await services.compute
      .client<MeshTasks>()
      .run('createStructuredMesh', { ...options, divisions, file: fileOf(level) });
    notes.push(...differencesFrom(base.summary, summary));
  }
  const [first] = levels;
  const isEven = (counts: number[]) =>
    counts.every((n, i) => n * first[0] === first[i] * counts[0]);
  if (!levels.every(isEven)) {
    notes.push(
      'The divisions do not grow alike in all directions, so the order and the error band may mislead.',
    );
  }
  return notes;
}

async function remesh(sizes: number[], { base, services, progress, fileOf }: Workshop) {
  requireEverFiner('sizes', sizes, (size, before) => size < before);
  const { cad } = base.summary;
  if (!cad || cad.is_script) {
    const why = cad ? 'comes from a script, which a study does not run' : 'has no CAD source';
    refuseLevels(`${base.file} ${why}.`, 'Give refinements, such as [0, 1, 2], in place of sizes.');
  }
  const notes = [];
  for (const [level, size] of [...sizes.entries()].toReversed()) {
    const request = { ...remeshArguments.parse({ path: base.file, size }), coarsestSize: sizes[0] };
    const destination = { draft: fileOf(level), file: base.file };
    try {
      notes.push(...(await remeshCad(services, request, destination, progress)).notes);
    } catch (error) {
      if (!(error instanceof WorkbenchError) || error.type !== 'WouldLoseData') throw error;
      const hint = 'Give refinements, such as [0, 1, 2], in place of sizes.';
      throw new WorkbenchError(error.type, error.message, { ...error, hint });
    }
  }
  return notes;
}

async function refuseToRefine(times: number, { base, services }: Workshop): Promise<void> {
  const { num_constraints, conditions_by_type } = base.summary;
  if (num_constraints || Object.keys(conditions_by_type).some((name) => /Periodic/.test(name))) {
    refuseLevels(
      `${base.file} has constraints or periodic conditions, which would leave new nodes untied.`,
      'Make each mesh with its ties, and list them in a parameter study of input_filename.',
    );
  }
  const { cellCount, dimension } = await services.compute
    .client<MeshStudyTasks>()
    .run('gaugeMeshLevel', { file: base.file });
  const count = cellCount * 2 ** (dimension * times);
  if (count <= MAX_GENERATED_ELEMENTS) return;
  throw new WorkbenchError(
    'TooLarge',
    `${times} refinements give ${count} elements; the limit is ${MAX_GENERATED_ELEMENTS}.`,
    { status: 413, hint: 'Refine less often, or start from a coarser mesh.' },
  );
}

async function refine(refinements: number[], workshop: Workshop) {
  const { base, services, progress, fileOf } = workshop;
  requireEverFiner('refinements', refinements, (times, before) => times > before);
  const most = Math.max(...refinements);
  await refuseToRefine(most, workshop);
  if (refinements[0] === 0) await copyFile(base.file, fileOf(0));
  const follow_cad = !base.summary.cad?.is_script;
  const notes = [];
  let source = base.file;
  for (let times = 1; times <= most; times++) {
    const draft = fileOf(
      refinements.includes(times) ? refinements.indexOf(times) : `step-${times}`,
    );
    const given = convertArguments.parse({ path: source, mode: 'refine_uniform', follow_cad });
    const request = { ...given, original: base.file };
    const saved = await convertOntoCad(services, request, { draft, file: base.file }, progress);
    notes.push(...saved.notes);
    source = draft;
  }
  return notes;
}

/** Writes the mesh of each level, and gives what the engineer should know of them. */
export async function makeLevels(specification: MeshSpecification, workshop: Workshop) {
  const { mesh, divisions, sizes, refinements } = specification;
  const isOneForm = [mesh ?? divisions, sizes, refinements].filter(Boolean).length === 1;
  if (isOneForm && mesh && divisions) {
    return { count: divisions.length, notes: await makeGrids(mesh, divisions, workshop) };
  }
  if (isOneForm && sizes) return { count: sizes.length, notes: await remesh(sizes, workshop) };
  if (isOneForm && refinements) {
    return { count: refinements.length, notes: await refine(refinements, workshop) };
  }
  return refuseLevels(
    'A mesh study needs its levels in exactly one form.',
    'Give refinements, or sizes, or both mesh and divisions.',
  );
}
