// A study as a table: what was varied, and what was measured.
import { SUMS, unitOfSum, type SumKey } from '../analysis/totals-units';
import type { CaseDescription, StudyResponse, StudyStatus, Variant } from '../client/types';
import type { Cell } from '../plots/csv';
import { headingOf } from '../plots/curve-plot';
import { formatNumber, withUnit } from '../shell/format';
import { formatSetting } from '../shell/tree/tree-node';
import { NO_UNIT, type DisplayUnit } from '../viewer/display-units';
import { axisName, axisUnit, withoutComponent } from './axes';
import { doubtsOf, variantVerdict } from './study-facts';

export interface Column {
  name: string;
  unit: DisplayUnit;
  /** In its unit. Undefined where there is none, or none yet. */
  read(variant: Variant): number | string | undefined;
}

export interface Columns {
  inputs: Column[];
  responses: Column[];
}

export interface UnitSource {
  description: CaseDescription;
  unitOfVariable(name: string): DisplayUnit;
}

const labelled = (label: string): DisplayUnit => ({ ...NO_UNIT, label });

function responseUnit(response: StudyResponse, { description, unitOfVariable }: UnitSource) {
  if (response.kind === 'mode') {
    const isVibration = description.solver?.solver_type === 'eigen_value';
    return labelled(isVibration && description.units ? 'Hz' : '');
  }
  if (response.kind !== 'integral') return unitOfVariable(withoutComponent(response.variable));
  const sum = (response.column ?? response.quantity).replace(/_[xyz]$/, '');
  return labelled(sum in SUMS ? unitOfSum(sum as SumKey, description) : '');
}

function responseColumn(response: StudyResponse, source: UnitSource): Column {
  const unit = responseUnit(response, source);
  function read({ responses }: Variant) {
    const measured = Object.hasOwn(responses, response.name) ? responses[response.name] : null;
    return measured && 'value' in measured ? unit.convert(measured.value) : undefined;
  }
  return { name: response.name, unit, read };
}

function inputColumns({ specification }: StudyStatus, source: UnitSource): Column[] {
  if (specification.kind === 'mesh') {
    const unit = source.unitOfVariable('LENGTH');
    return [
      // Not the size that the mesher was given: the root of the mean area or volume.
      { name: 'Mean size', unit, read: ({ mesh }) => mesh && unit.convert(mesh.element_size) },
      { name: 'Elements', unit: NO_UNIT, read: ({ mesh }) => mesh?.num_elements },
      { name: 'Nodes', unit: NO_UNIT, read: ({ mesh }) => mesh?.num_nodes },
    ];
  }
  return specification.axes.map((axis, index) => ({
    name: axisName(axis),
    unit: labelled(axisUnit(axis, source.description)),
    read({ overrides }) {
      const { value } = overrides[index];
      return typeof value === 'number' ? value : formatSetting(value);
    },
  }));
}

export function columnsOf(study: StudyStatus, source: UnitSource): Columns {
  return {
    inputs: inputColumns(study, source),
    responses: study.responses.map((response) => responseColumn(response, source)),
  };
}

export function formatCell(value: ReturnType<Column['read']>): string {
  return typeof value === 'number' ? formatNumber(value, 7) : (value ?? '');
}

export function describeCell(column: Column, variant: Variant): string {
  const value = column.read(variant);
  const text = value === undefined ? 'no value' : withUnit(formatCell(value), column.unit.label);
  return `${column.name} = ${text}`;
}

export function variantName({ inputs }: Columns, variant: Variant): string {
  const telling = variant.mesh ? inputs.slice(1, 2) : inputs;
  return telling.map((column) => describeCell(column, variant)).join(', ');
}

export function csvRows({ inputs, responses }: Columns, variants: Variant[]): Cell[][] {
  const columns = [...inputs, ...responses];
  const headings = columns.map(({ name, unit }) => headingOf(name, unit.label));
  const rows = variants.map((variant) => [
    variant.index,
    ...columns.map((column) => column.read(variant)),
    variantVerdict(variant).label,
    doubtsOf(variant).join(' '),
    variant.job_id,
  ]);
  return [['Variant', ...headings, 'Outcome', 'Notes', 'Job'], ...rows];
}
