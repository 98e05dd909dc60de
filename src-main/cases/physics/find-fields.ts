import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { isObject, numberAt, objectAt, objectsIn, stringAt, valueAt } from '../../platform/json';
import type { JsonObject, JsonPath } from '../../platform/json';
import { caseKind } from '../analysis-entry';
import type { InspectedCase } from '../inspect-case';
import type { JsonDocument } from '../json-document';
import { stagesOf, type StageSettings } from '../loaded-case';
import { processesIn } from '../references';
import type { UnitSystem } from '../schema';
import type { Field, Material, Physics, Process } from './field';
import { altersMesh, isTransient, isUnderstood } from './process-kinds';

const SOLVERS: [Physics, RegExp][] = [
  ['structural', /^(static|dynamic|eigenvalue|harmonicanalysis|formfinding|prebuckling)$/],
  ['thermal', /^(transient|stationary)$/],
  ['fluid', /^(monolithic|fractionalstep)$/],
];
const STOCK_ANALYSIS =
  /^KratosMultiphysics\.(StructuralMechanics|FluidDynamics|ConvectionDiffusion|FSI|CoSimulation)Application\./;

const startsWith = (path: JsonPath, start: JsonPath) => start.every((key, i) => path[i] === key);

function materialsIn({ file, text, value }: JsonDocument): Material[] {
  const tree = parseTree(text);
  const entries: unknown[] = Array.isArray(value.properties) ? value.properties : [];
  return entries.flatMap((entry, index) => {
    const at = ['properties', index];
    const integers = Object.keys(objectAt(entry, 'Material', 'Variables')).filter((name) => {
      const node = tree && findNodeAtLocation(tree, [...at, 'Material', 'Variables', name]);
      return node && /^-?\d+$/.test(text.slice(node.offset, node.offset + node.length));
    });
    return isObject(entry) ? [{ file, at, entry, integers }] : [];
  });
}

/** The innermost solvers of a stage: those that own a model part. */
function solversOf(stage: StageSettings) {
  const all = [...objectsIn(stage.settings.solver_settings, [...stage.at, 'solver_settings'])];
  return all.flatMap(([solver, at]) => {
    const root = stringAt(solver, 'model_part_name')?.split('.')[0];
    const type = stringAt(solver, 'solver_type')?.toLowerCase().replaceAll('_', '');
    const isOwner = root && type && !type.startsWith('ale') && !`${at.at(-1)}`.startsWith('mesh_');
    return isOwner ? [{ solver, at, root, type }] : [];
  });
}

function hasModelers(settings: JsonObject): boolean {
  const steps = [...objectsIn(settings)].flatMap(([{ modelers, operations }]) =>
    [modelers, operations].flat().filter(isObject),
  );
  return steps.some(({ name, modeler_name }) => !/import_?mdpa/i.test(`${name} ${modeler_name}`));
}

function unknownIn(inspected: InspectedCase, stage: StageSettings, processes: Process[]) {
  const { entry, customScript } = inspected;
  const analysis =
    entry && 'module' in entry ? entry.module : stringAt(stage.settings, 'analysis_stage');
  if (customScript) return customScript;
  if (analysis && !STOCK_ANALYSIS.test(analysis)) return analysis;
  return processes.find((process) => !isUnderstood(process))?.module ?? null;
}

function periodOf({ settings }: StageSettings): Field['period'] {
  const start = numberAt(settings, 'problem_data', 'start_time');
  const end = numberAt(settings, 'problem_data', 'end_time');
  return start === null || end === null ? null : [start, end];
}

function inRunningOrder({ value }: JsonDocument): StageSettings[] {
  const stages = stagesOf(value);
  const order = valueAt(value, ['orchestrator', 'settings', 'execution_list']);
  if (!Array.isArray(order)) return stages;
  return order.flatMap((name) => stages.filter((stage) => stage.name === name));
}

function fieldsIn(inspected: InspectedCase, document: JsonDocument, units: UnitSystem | null) {
  const { file } = document;
  const references = inspected.references.filter((one) => one.document === document);
  const meshes = references.filter(({ kind }) => kind === 'mesh');
  const allProcesses = processesIn(document).map((process) => ({ ...process, file }));
  const isDriven = document !== inspected.parameters;
  const isAltered = hasModelers(document.value) || allProcesses.some(altersMesh);
  const fields: Field[] = [];

  for (const stage of inRunningOrder(document)) {
    const solvers = solversOf(stage);
    const before = [...fields];
    for (const { solver, at, root, type } of solvers) {
      // A solver with no mesh of its own works on the nodes of the one beside it.
      const beside = at.length > stage.at.length + 1 ? at.slice(0, -1) : at;
      const mesh =
        meshes.find((one) => startsWith(one.at, at)) ??
        meshes.find(({ modelPart }) => modelPart === root) ??
        meshes.find((one) => startsWith(one.at, beside));
      const isRead = inspected.meshes.some((one) => one.file === mesh?.file);
      if (!mesh || !isRead) continue;

      const isSharing = (other: (typeof solvers)[number]) =>
        startsWith(other.at, beside) && [type, other.type].some((one) => SOLVERS[1][1].test(one));
      const roots = [...new Set([root, ...solvers.filter(isSharing).map((one) => one.root)])];
      const foreign = solvers.map((one) => one.root).filter((one) => !roots.includes(one));
      const earlier = before.findLast((one) => one.roots[0] === root);
      const own = allProcesses.filter(({ at: path, parameters }) => {
        const target = stringAt(parameters, 'model_part_name')?.split('.')[0] ?? '';
        return startsWith(path, stage.at) && !foreign.includes(target);
      });
      const processes = [...(earlier?.processes.filter((one) => !isTransient(one)) ?? []), ...own];
      const named = references.find((one) => one.kind === 'materials' && startsWith(one.at, at));
      const materials = inspected.materials.find((one) => one.file === named?.file);
      fields.push({
        file,
        at,
        physics: SOLVERS.find(([, pattern]) => pattern.test(type))?.[0] ?? null,
        solverType: type,
        solver,
        dimension: numberAt(solver, 'domain_size'),
        meshFile: mesh.file,
        roots,
        period: isDriven ? null : periodOf(stage),
        processes,
        materials: [...(earlier?.materials ?? []), ...(materials ? materialsIn(materials) : [])],
        units,
        isCoupled: isDriven || at.length > stage.at.length + 1 || before.length > 0,
        isOpaque: isAltered || (named !== undefined && !materials),
        unknown: unknownIn(inspected, stage, processes),
      });
    }
  }
  return fields;
}

/** Every solver of a case whose mesh could be read: of each stage, and inside coupled solvers. */
export function findFields(inspected: InspectedCase, units: UnitSystem | null): Field[] {
  return inspected.settings
    .filter(({ value }) => caseKind(value) !== 'cosimulation')
    .flatMap((document) => fieldsIn(inspected, document, units));
}
