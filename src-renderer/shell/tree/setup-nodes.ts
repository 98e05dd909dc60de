import { Anchor, ArrowDownToLine, Cog, Cpu, FileOutput, Layers } from 'lucide-react';
import type { CaseDescription, Problem } from '../../client/types';
import { formatValue, withoutRoot } from '../../setup/condition-label';
import { canSetUp, removeMaterial, SETUP_ACTIONS } from '../../setup/setup-actions';
import type { CaseMesh } from '../../stores/case';
import { openForm } from '../../stores/setup';
import { attempt } from '../../stores/toasts';
import { unitOf } from '../../viewer/units';
import { findPartKey } from './mesh-nodes';
import { toProperties, type TreeNode } from './tree-node';

type Process = CaseDescription['processes'][number];

const ROLE_ICONS = { support: Anchor, load: ArrowDownToLine, output: FileOutput, other: Cog };

/** The worst of the problems that lie within an item's JSON. */
export function statusAt(
  problems: Problem[],
  place: { file: string; pointer: string },
): TreeNode['status'] {
  const own = problems.filter(
    ({ file, pointer }) => file === place.file && `${pointer}/`.startsWith(`${place.pointer}/`),
  );
  const worst = own.find((problem) => problem.severity === 'error') ?? own.at(0);
  return worst && { tone: worst.severity, label: worst.message };
}

/** In sight, as a new case has a material that nobody chose. */
function stiffnessOf(
  { YOUNG_MODULUS: value }: Record<string, unknown>,
  description: CaseDescription,
) {
  if (typeof value !== 'number') return undefined;
  return `E = ${formatValue({ value, unit: unitOf('YOUNG_MODULUS', description) }, 4)}`;
}

export function materialGroup(description: CaseDescription, meshes: CaseMesh[]): TreeNode {
  const children = description.materials.map((material, index) => ({
    id: `material:${index}`,
    label: withoutRoot(material.model_part),
    icon: Layers,
    detail: stiffnessOf(material.variables, description),
    place: material,
    status: statusAt(description.problems, material),
    highlights: findPartKey(meshes, material.model_part),
    properties: [
      ...toProperties({ Part: material.model_part, Law: material.constitutive_law }),
      ...toProperties(material.variables, (name) => unitOf(name, description)),
    ],
    onEdit: canSetUp() ? () => openForm({ name: 'material', edited: material }) : undefined,
    onRemove: () => attempt(removeMaterial(material)),
  }));
  return { id: 'materials', label: 'Materials', icon: Layers, adds: 'material', children };
}

export function processNodes(
  description: CaseDescription,
  meshes: CaseMesh[],
  include: (process: Process) => boolean,
) {
  return description.processes.flatMap((process, index): TreeNode[] => {
    if (!include(process)) return [];
    const { model_part_name: _part, variable_name: _variable, ...settings } = process.parameters;
    const unit = unitOf(process.variable?.replace(/_[XYZ]$/, '') ?? '', description);
    const node = {
      id: `process:${index}`,
      label: process.variable ?? process.python_module.replace(/^.*\.|_process$/g, ''),
      detail: withoutRoot(process.model_part ?? ''),
      icon: ROLE_ICONS[process.role],
      place: process,
      status: statusAt(description.problems, process),
      highlights: process.role === 'output' ? undefined : findPartKey(meshes, process.model_part),
      properties: [
        ...toProperties({ Part: process.model_part, Process: process.python_module }),
        ...toProperties(settings, (name) => (name === 'value' || name === 'modulus' ? unit : '')),
      ],
    };
    return [node];
  });
}

export function solverGroup(description: CaseDescription, meshes: CaseMesh[]): TreeNode {
  const { solver } = description;
  return {
    id: 'solver',
    label: 'Solver',
    icon: Cpu,
    detail: solver?.solver_type ?? undefined,
    onEdit: SETUP_ACTIONS.editSolver.isAvailable() ? SETUP_ACTIONS.editSolver.run : undefined,
    place: solver ?? undefined,
    status: solver ? statusAt(description.problems, solver) : undefined,
    children: processNodes(description, meshes, ({ role }) => role === 'output'),
    properties: toProperties({
      Analysis: description.analysis_class,
      'Solver type': solver?.solver_type,
      Nonlinear: solver?.nonlinear,
      Dimensions: solver?.domain_size,
      'Start time': solver?.start_time,
      'End time': solver?.end_time,
      'Time step': solver?.time_step,
      'Linear solver': solver?.linear_solver,
      Applications: description.required_applications.join(', ') || null,
      'Custom script': description.custom_script,
    }),
  };
}
