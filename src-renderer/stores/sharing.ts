// What the engineer and the agents have in common, beside cases and solvers.
import { create } from 'zustand';
import { call } from '../client/call';
import { coalesce } from '../client/scheduling';
import type { Annotation, Edit, Permissions } from '../client/types';
import { showError } from './toasts';

const LISTED_EDITS = 100;

interface SharingState {
  annotations: Annotation[];
  /** Newest first. */
  edits: Edit[];
  permissions: Permissions | null;
}

export const useSharing = create<SharingState>(() => ({
  annotations: [],
  edits: [],
  permissions: null,
}));

export const refreshEdits = coalesce(async () => {
  const reply = await call('history_list', { limit: LISTED_EDITS }).catch(showError);
  if (reply) useSharing.setState({ edits: reply.edits });
});

export const refreshAnnotations = coalesce(async () => {
  const reply = await call('list_annotations', {}).catch(showError);
  if (reply) useSharing.setState({ annotations: reply.annotations });
});

export async function loadSharing() {
  refreshEdits();
  refreshAnnotations();
  useSharing.setState({ permissions: await call('get_agent_permissions', {}) });
}
