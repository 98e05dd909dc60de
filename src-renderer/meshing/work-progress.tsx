import { X } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../shell/controls/button';
import { Notice, StatusMark } from '../shell/controls/feedback';
import { useLayout } from '../stores/layout';
import { cancelMeshWork, useMeshWork } from '../stores/mesh-work';

/** The work that the engineer has started since this appeared. */
export function WorkProgress() {
  const running = useMeshWork((state) => state.running);
  const [earlier] = useState(() => new Set(running.map((work) => work.work_id)));
  const work = running.findLast(
    ({ actor, work_id }) => actor.kind === 'engineer' && !earlier.has(work_id),
  );
  if (!work) return <Notice tone="busy" title="Working…" />;
  return (
    <Notice tone="busy" title={work.title} hint={`· ${work.message}`}>
      <Button onPress={() => cancelMeshWork(work)}>Cancel</Button>
    </Notice>
  );
}

/** For the status bar: the mesh work that no dialog shows. */
export function BackgroundMeshWork() {
  const running = useMeshWork((state) => state.running);
  const hasDialog = useLayout((state) => state.dialog !== null);
  const work = running.findLast(({ actor }) => actor.kind !== 'engineer' || !hasDialog);
  if (!work) return null;
  return (
    <>
      <span role="status" aria-label="Mesh work">
        <StatusMark tone="busy" />
        <span className="truncate">
          {work.actor.kind === 'engineer' ? '' : `${work.actor.name}: `}
          {work.title} · {work.message}
        </span>
      </span>
      <button aria-label="Cancel the mesh work" title="Cancel" onClick={() => cancelMeshWork(work)}>
        <X size={13} aria-hidden />
      </button>
    </>
  );
}
