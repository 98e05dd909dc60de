import { create } from 'zustand';
import { call } from '../client/call';
import type { Actor, MeshWorkStatus } from '../client/types';
import { attempt } from './toasts';

export interface RunningMeshWork extends MeshWorkStatus {
  actor: Actor;
}

export const useMeshWork = create(() => ({
  /** Oldest first. */
  running: [] as RunningMeshWork[],
  /** Counts the changes of the mesh store, so that its list is read again. */
  storeRevision: 0,
}));

export function receiveMeshWork(status: MeshWorkStatus, actor: Actor) {
  const others = useMeshWork.getState().running.filter((work) => work.work_id !== status.work_id);
  const running = status.state === 'running' ? [...others, { ...status, actor }] : others;
  useMeshWork.setState({ running });
}

export function receiveMeshStoreChange() {
  useMeshWork.setState(({ storeRevision }) => ({ storeRevision: storeRevision + 1 }));
}

export function cancelMeshWork({ work_id }: MeshWorkStatus) {
  attempt(call('mesh_work_cancel', { work_id }));
}
