import { create } from 'zustand';
import { call } from '../client/call';
import type { Connection } from '../client/event-stream';
import type { ActivityEntry, Agent, KratosStatus } from '../client/types';
import { attempt } from './toasts';

export const KEPT_ACTIVITY = 200;
const ACTIVITY_PAUSE_MILLISECONDS = 400;

interface WorkbenchState {
  connection: Connection;
  /** The first state has arrived, so it is known whether a case is open. */
  isLoaded: boolean;
  kratos: KratosStatus | null;
  agents: Agent[];
  /** Newest first. */
  activity: ActivityEntry[];
}

export const useWorkbench = create<WorkbenchState>(() => ({
  connection: 'connecting',
  isLoaded: false,
  kratos: null,
  agents: [],
  activity: [],
}));

export function addActivity(entries: ActivityEntry[]) {
  const known = useWorkbench.getState().activity;
  const byId = new Map([...known, ...entries].map((entry) => [entry.id, entry]));
  const activity = [...byId.values()].toSorted((a, b) => b.id - a.id).slice(0, KEPT_ACTIVITY);
  useWorkbench.setState({ activity });
}

let waitingActivity: ActivityEntry[] | null = null;

/** The first entry shows at once. Those on its heels come in batches, as an agent may call fast. */
export function receiveActivity(entry: ActivityEntry) {
  if (waitingActivity) waitingActivity.push(entry);
  else showActivityAndPause([entry]);
}

function showActivityAndPause(entries: ActivityEntry[]) {
  waitingActivity = null;
  if (entries.length === 0) return;
  addActivity(entries);
  const waiting = (waitingActivity = []);
  setTimeout(() => showActivityAndPause(waiting), ACTIVITY_PAUSE_MILLISECONDS);
}

export function installKratos(applications?: string[]) {
  attempt(call('kratos_install', { applications }));
}
