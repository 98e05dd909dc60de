import { stringAt } from '../../platform/json';
import type { ProcessEntry } from '../references';

export const ASSIGNS =
  /^(assign|fix)_(scalar_variable|vector_variable|vector_by_direction)(_to_[a-z]+)?_process$/;
export const TIES =
  /^(assign_(master_slave_constraints|mpcs)_to_neighbours|assign_average_master_slave_constraints|impose_rigid_movement)_process$/;
const BOUNDARIES =
  /^(apply_(inlet|outlet|noslip|slip|wall_law|thermal_face|boussinesq_force)|distribute_load_on_surface)_process$/;
const BYSTANDERS =
  /output|postprocess|^(compute|check|compare|print)_|^(timer|save_restart|from_json_check|integration_values)|local_axes/;

function switchesFaces({ module, parameters }: ProcessEntry): boolean {
  const isOnConditions = [parameters.entities].flat().every((kind) => kind === 'conditions');
  return module === 'assign_flag_process' && parameters.flag_name === 'ACTIVE' && isOnConditions;
}

/** Whether all that it does to supports, loads and materials is known here. */
export function isUnderstood(process: ProcessEntry): boolean {
  const { block, module, at } = process;
  if (at.includes('output_processes')) return true;
  const origin = stringAt(block, 'kratos_module') ?? stringAt(block, 'name') ?? '';
  const isStock = /KratosMultiphysics|Application/.test(`${origin} ${block.python_module}`);
  const patterns = [ASSIGNS, TIES, BOUNDARIES, BYSTANDERS];
  return isStock && (switchesFaces(process) || patterns.some((kind) => kind.test(module)));
}

/** Whether it holds nothing fixed once its stage has ended. */
export function isTransient({ module }: ProcessEntry): boolean {
  return ASSIGNS.test(module) || BYSTANDERS.test(module) || /inlet|outlet|distribute/.test(module);
}

export function altersMesh({ module }: ProcessEntry): boolean {
  return /replace|skin_detection|mmg_|boolean_operation|split_internal|sprism/.test(module);
}
