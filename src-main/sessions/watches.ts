import { WorkbenchError } from '../platform/errors';
import { alternativesHint } from '../platform/suggest';
import type { Picked } from './calls';
import type { LiveModel } from './model';
import type { Watch } from './schema';

export interface WatchRequest extends Omit<Watch, 'name' | 'variable'> {
  name?: string;
  variable?: string;
  point?: number[];
  remove: boolean;
}

const MAX_WATCHES = 32;

function removeWatch({ watches }: LiveModel, name = '') {
  if (watches.delete(name)) return { name, value: null };
  throw new WorkbenchError('UnknownWatch', `There is no watch "${name}".`, {
    status: 404,
    hint: alternativesHint(name, [...watches.keys()], 'watches'),
  });
}

function usualName({ kind, variable, node_id, model_part, extreme }: Watch): string {
  if (kind === 'point') return `${variable} at node ${node_id}`;
  return `${kind === 'extreme' ? extreme : 'sum of'} ${variable}${model_part ? ` on ${model_part}` : ''}`;
}

/** Adds, replaces or removes a watch. It is measured at once, so a bad one never reaches a step. */
export async function setWatch(
  model: LiveModel,
  request: WatchRequest,
  selectedNode: () => Picked,
) {
  const { remove, point, variable, ...rest } = request;
  if (remove) return removeWatch(model, request.name);
  if (!variable || (model.watches.size >= MAX_WATCHES && !model.watches.has(request.name ?? ''))) {
    const message = variable
      ? `A session has at most ${MAX_WATCHES} watches.`
      : 'A watch needs a variable.';
    throw new WorkbenchError('ValidationError', message, {
      hint: variable ? 'Remove one first.' : 'For example DISPLACEMENT_Y, or REACTION_Y to sum.',
    });
  }

  const watch: Watch = { ...rest, variable, name: '' };
  if (watch.kind === 'point' && watch.node_id === undefined && !point) {
    const { id, model_part } = selectedNode();
    Object.assign(watch, { node_id: id, model_part });
  }
  const { value, node_id, warnings } = await model.link.request('measure', {
    watch: { ...watch, point },
  });
  watch.node_id = node_id;
  watch.name = request.name ?? usualName(watch).slice(0, 80);
  // Rows recorded under this name would otherwise pass for values of the new watch.
  const measureOf = (one?: Watch) => JSON.stringify({ ...one, stop_when: undefined });
  if (measureOf(model.watches.get(watch.name)) !== measureOf(watch))
    model.forgetValuesOf(watch.name);
  model.watches.set(watch.name, watch);
  return { name: watch.name, value, warnings };
}
