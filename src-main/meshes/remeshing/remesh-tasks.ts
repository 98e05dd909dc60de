import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { sequence } from '../../mesh/columns';
import { NO_SIZE, type DataBlock } from '../../mesh/model';
import { findPart } from '../../mesh/query/parts';
import { RemeshPlan, type Coloured } from '../../mesh/remesh/plan';
import { rebuildMesh } from '../../mesh/remesh/rebuild';
import { requiredIn } from '../../mesh/remesh/required';
import { kindOf, simplicesOf, unsupported } from '../../mesh/remesh/simplices';
import { estimateCount, expressionAtNodes } from '../../mesh/remesh/sizes';
import { Transfer } from '../../mesh/remesh/transfer';
import { WorkbenchError } from '../../platform/errors';
import { meshFiles, saveMesh, type Destination } from '../mesh-files';
import { findProblems } from '../validation';
import { changedTotals } from '../../mesh/remesh/totals';
import { readIndices, readNumbers, writeArrays } from '../array-files';
import { reportRemesh } from './remesh-report';
import type { RemeshOptions } from './remesh-schema';
import { fieldOnNodes, settingsOf, sizesAt, type PointField } from './remesh-sizes';

const MAX_REMESHED_ELEMENTS = 2_000_000;

interface Remeshing {
  folder: string;
  options: RemeshOptions;
  field?: PointField;
}

/** Every step works on a copy, so that an edit of the input meanwhile cannot mix two meshes. */
const inputCopy = (folder: string) => path.join(folder, 'input.mdpa');

async function planOf({ folder, options }: Remeshing): Promise<RemeshPlan> {
  const { mesh } = await meshFiles.read(inputCopy(folder));
  return new RemeshPlan(mesh, options.freeze_sub_model_parts ?? []);
}

function lastPass(folder: string, { old }: RemeshPlan): Coloured {
  return {
    cell: old.cell,
    coordinates: readNumbers(folder, 'coordinates'),
    cells: readIndices(folder, 'cells'),
    cellColours: readIndices(folder, 'cellColours'),
    facets: readIndices(folder, 'facets'),
    facetColours: readIndices(folder, 'facetColours'),
  };
}

function refuseOverLimit(count: number, subject: string, hint: string): void {
  if (count <= MAX_REMESHED_ELEMENTS) return;
  const message = `${subject} ${count} elements; the limit is ${MAX_REMESHED_ELEMENTS}.`;
  throw new WorkbenchError('TooLarge', message, { status: 413, hint });
}

function scalarData(variable: string, values: Float64Array): DataBlock {
  const { length } = values;
  const sizes = new Int32Array(2 * length).fill(NO_SIZE);
  const fixed = new Uint8Array(length);
  return { variable, indices: sequence(length), isFlag: false, fixed, sizes, values };
}

export const remeshTasks = {
  async beginRemesh({ folder, options }: Remeshing) {
    const read = await meshFiles.read(options.input_mdpa);
    const { mesh } = read;
    const old = simplicesOf(mesh);
    refuseOverLimit(old.cells.length / old.cell.nodeCount, 'The mesh has', 'Remesh a coarser one.');
    const fault = findProblems(read, options.input_mdpa).find(
      ({ severity }) => severity === 'error',
    );
    if (fault) throw new WorkbenchError('InvalidMesh', fault.message, { hint: fault.hint });
    if (mesh.constraints.some(({ ids }) => ids.length > 0)) {
      throw unsupported(
        'The mesh has constraints, which tie nodes that remeshing replaces.',
        'Remesh a copy without its Constraints blocks, and tie the new nodes afterwards.',
      );
    }
    for (const part of options.preserve_sub_model_parts ?? []) findPart(mesh, part);
    for (const { expression } of options.check_fields ?? []) {
      expressionAtNodes(old.coordinates, expression);
    }
    await copyFile(options.input_mdpa, inputCopy(folder));
    return { mesh_kind: kindOf(old), settings: settingsOf(options, old) };
  },

  /** Gives the smallest size that the pass asks for. */
  async prepareRemeshPass(work: Remeshing & { pass: number }) {
    const plan = await planOf(work);
    const current = work.pass === 1 ? plan.old : lastPass(work.folder, plan);
    const sizes = sizesAt(current, plan, work.options, work.field);
    refuseOverLimit(estimateCount(current, sizes), 'These sizes give about', 'Raise min_size.');
    const { cell: _, ...arrays } = current;
    await writeArrays(work.folder, { ...arrays, ...requiredIn(current, plan), sizes });
    return sizes.reduce((least, size) => Math.min(least, size));
  },

  async finishRemesh(work: Remeshing & { destination: Destination }) {
    const { folder, options, field, destination } = work;
    const plan = await planOf(work);
    const made = lastPass(folder, plan);
    const transfer = new Transfer(plan.old, plan.locator, made.coordinates);
    const mesh = rebuildMesh(plan, made, transfer);
    const notes = changedTotals(plan.mesh, mesh);
    if (field && options.field_variable) {
      // Kratos takes the last value that it reads, so the mesh's own, maybe fixed, ones prevail.
      const values = transfer.field(fieldOnNodes(plan, field));
      mesh.nodalData.unshift(scalarData(options.field_variable, values));
      notes.push(
        `The solved ${options.field_variable} is written as NodalData. A solver starts from those values, and may refuse a variable that it does not store.`,
      );
    }
    const fields_written = [...new Set(mesh.nodalData.map(({ variable }) => variable))];
    const result = { ...reportRemesh(plan, mesh, transfer, options), fields_written };
    return saveMesh({ mesh, result, notes }, destination);
  },
};
