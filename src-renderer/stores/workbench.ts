import { create } from 'zustand';
import { call } from '../client/call';
import type { Connection } from '../client/event-stream';
import type { ActivityEntry, Agent, KratosStatus } from '../client/types';
import { attempt } from './toasts';

export const KEPT_ACTIVITY = 200;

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

export function installKratos(applications?: string[]) {
  attempt(call('kratos_install', { applications }));
}
