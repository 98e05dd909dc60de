import { fromPointer } from '../platform/json';
import type { Variant } from './schema';
import type { StudyPlan } from './study-files';

type Cell = [column: string, value: unknown];

/** An axis is headed by its name, or else by its key where that says enough. */
export function axisHeadings({ specification }: Pick<StudyPlan, 'specification'>): string[] {
  const axes = specification.kind === 'mesh' ? [] : specification.axes;
  const keys = axes.map(({ pointer }) => fromPointer(pointer).at(-1) ?? '');
  const isTelling = (key: string) => /\D/.test(key) && keys.indexOf(key) === keys.lastIndexOf(key);
  return axes.map(
    ({ name, file, pointer }, axis) =>
      name ?? (isTelling(keys[axis]) ? keys[axis] : `${file}#${pointer}`),
  );
}

export function titleOf(plan: Pick<StudyPlan, 'specification'>): string {
  if (plan.specification.kind === 'mesh') return 'Mesh study';
  return `Study of ${axisHeadings(plan).join(', ')}`;
}

function cellsOf(variant: Variant, plan: StudyPlan, headings: string[]): Cell[] {
  const { index, job_id, state, outcome, overrides, divisions, mesh, responses } = variant;
  const swept = overrides.map(({ value }, axis): Cell => {
    return [headings[axis], typeof value === 'object' ? JSON.stringify(value) : value];
  });
  const measured = plan.responses.flatMap(({ name }): Cell[] => {
    const found = Object.hasOwn(responses, name) ? responses[name] : { error: null };
    const remark = 'error' in found ? found.error : found.warnings?.join(' ');
    return [
      [name, 'value' in found ? found.value : null],
      [`${name}_remark`, remark ?? null],
    ];
  });
  const { num_nodes, num_elements, element_size } = mesh ?? {};
  const level = { divisions: divisions?.join('x'), num_nodes, num_elements, element_size };
  return [
    ...Object.entries({ index, job_id, state, outcome }),
    ...Object.entries(level).filter(([, value]) => value !== undefined),
    ...swept,
    ...measured,
  ];
}

/** A row for each variant. Users choose names, so one that is taken gets a suffix. */
export function studyRows(plan: StudyPlan, variants: Variant[]): object[] {
  const headings = axisHeadings(plan);
  return variants.map((variant) => {
    const row = new Map<string, unknown>();
    for (const [wanted, value] of cellsOf(variant, plan, headings)) {
      let column = wanted;
      for (let copy = 2; row.has(column); copy++) column = `${wanted}_${copy}`;
      row.set(column, value);
    }
    return Object.fromEntries(row);
  });
}
