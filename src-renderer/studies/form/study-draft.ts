// What the form holds, and the specification that it stands for.
import type { CaseDescription, Input } from '../../client/types';
import { keyOf } from '../axes';
import { axisEnds, axisValues, MOST_VARIANTS, readQuantity, scaleOf } from './axis-draft';
import type { AxisDraft } from './axis-draft';
import type { StudyKind } from './opening';
import { splitNumbers } from './value-lists';

type Specification = Input<'study_start'>['specification'];
type Values = Extract<Specification, { kind: 'parameter' }>['axes'][number]['values'];

export interface StudyDraft {
  kind: StudyKind;
  axes: AxisDraft[];
  combination: 'product' | 'zip';
  samples: number;
  seed: number;
  meshing: 'refinements' | 'sizes';
  /** How many meshes, the case's own being the first. */
  levels: number;
  sizes: string;
}

/** Named by its key, unless another axis has the same. */
function placeOf(axis: AxisDraft, axes: AxisDraft[]) {
  const { file, pointer, label } = axis.target;
  const others = axes.filter((other) => other !== axis).map(({ target }) => target);
  if (others.includes(axis.target)) throw new Error(`${label} is varied twice.`);
  const key = keyOf(pointer);
  if (!others.some((other) => keyOf(other.pointer) === key)) return { file, pointer, name: key };
  const isTelling = !others.some((other) => other.label === label);
  return { file, pointer, name: (isTelling ? label : pointer).slice(-100) };
}

async function meshSpecification(draft: StudyDraft, caseDir: string): Promise<Specification> {
  if (draft.meshing === 'refinements') {
    return { kind: 'mesh', refinements: Array.from({ length: draft.levels }, (_, level) => level) };
  }
  const sizes = await Promise.all(
    splitNumbers(draft.sizes).map((text) => readQuantity(text, 'THICKNESS', caseDir)),
  );
  if (sizes.length < 2 || sizes.some((size) => size <= 0)) {
    throw new Error('List two or more element sizes above zero. An order takes three.');
  }
  return { kind: 'mesh', sizes: sizes.toSorted((a, b) => b - a) };
}

export async function specificationOf(
  draft: StudyDraft,
  description: CaseDescription,
): Promise<Specification> {
  const { kind, axes, combination, samples, seed } = draft;
  if (kind === 'mesh') return meshSpecification(draft, description.case_dir);
  if (axes.length === 0) throw new Error("The case's files hold no number to vary.");
  if (kind === 'parameter') {
    const listed = axes.map(async (axis) => {
      return { ...placeOf(axis, axes), values: (await axisValues(axis, description)) as Values };
    });
    return { kind, combination, axes: await Promise.all(listed) };
  }
  const bounded = axes.map(async (axis) => {
    const [min, max] = (await axisEnds(axis, description)).toSorted((a, b) => a - b);
    return { ...placeOf(axis, axes), min, max, scale: scaleOf(axis) };
  });
  return { kind, samples, seed, axes: await Promise.all(bounded) };
}

function countOf(specification: Specification): number {
  if (specification.kind === 'latin_hypercube') return specification.samples;
  if (specification.kind === 'mesh') {
    return (specification.sizes ?? specification.refinements ?? []).length;
  }
  const lengths = specification.axes.map(({ values }) => values.length);
  if (specification.combination === 'product') return lengths.reduce((a, b) => a * b);
  if (new Set(lengths).size === 1) return lengths[0];
  throw new Error(`Paired lists must be equally long. These have ${lengths.join(' and ')} values.`);
}

export function variantCount(specification: Specification): number {
  const count = countOf(specification);
  if (count >= 1 && count <= MOST_VARIANTS) return count;
  throw new Error(`A study has from 1 to ${MOST_VARIANTS} variants, and this has ${count || 0}.`);
}
