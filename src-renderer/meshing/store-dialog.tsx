import { Boxes, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import { call } from '../client/call';
import type { StoredMesh } from '../client/types';
import { useQuery } from '../client/use-query';
import { Button } from '../shell/controls/button';
import { EmptyState, Notice } from '../shell/controls/feedback';
import { ErrorNotice } from '../shell/controls/form-dialog';
import { Modal } from '../shell/dialogs/modal';
import { formatCount } from '../shell/format';
import { closeDialog } from '../stores/layout';
import { useMeshWork } from '../stores/mesh-work';
import { attempt } from '../stores/toasts';
import { chooseFileToImport } from './import-source';
import { MeshDestination } from './mesh-destination';
import { formatOrder, MeshReport } from './mesh-report';
import './store-dialog.css';

const TITLE = 'Mesh store';

function Deletion({ name }: { name: string }) {
  const [isAsking, setAsking] = useState(false);
  if (!isAsking) {
    return (
      <div>
        <Button icon={Trash2} onPress={() => setAsking(true)}>
          Delete…
        </Button>
      </div>
    );
  }
  return (
    <Notice tone="warning" title={`Delete ${name}?`} hint="Cases keep their own copies.">
      <Button autoFocus onPress={() => setAsking(false)}>
        Keep
      </Button>
      <Button onPress={() => attempt(call('delete_mesh', { name }))}>Delete</Button>
    </Notice>
  );
}

/** One that cannot be read has only a name. */
type Listed = StoredMesh | { name: string };

function describe(mesh: Listed): string {
  if (!('dim' in mesh)) return 'Cannot be read';
  const { dim, geometry_order, elements } = mesh;
  return `${dim}D · ${formatOrder(geometry_order)} · ${formatCount(elements, 'element')}`;
}

function StoredMeshes({ meshes, revision }: { meshes: Listed[]; revision: number }) {
  const [chosen, setChosen] = useState<string>();
  const { name } = meshes.find((mesh) => mesh.name === chosen) ?? meshes[0];
  const { data, error } = useQuery('inspect_mesh', { name }, revision);
  const inspected = data?.name === name ? data : undefined;
  return (
    <MeshDestination title={TITLE} width={880} mesh={inspected}>
      <div className="mesh-store">
        <ListBox
          className="stored-meshes"
          aria-label="Stored meshes"
          selectionMode="single"
          selectionBehavior="replace"
          escapeKeyBehavior="none"
          disallowEmptySelection
          autoFocus
          selectedKeys={[name]}
          onSelectionChange={([key]) => setChosen(String(key))}
        >
          {meshes.map((mesh) => (
            <ListBoxItem key={mesh.name} id={mesh.name} textValue={mesh.name}>
              <strong className="truncate">{mesh.name}</strong>
              <span className="truncate soft">{describe(mesh)}</span>
            </ListBoxItem>
          ))}
        </ListBox>
        <div className="form-fields scroll">
          {error && <ErrorNotice error={error} />}
          {inspected && <MeshReport mesh={inspected} />}
          {(inspected ?? error) && <Deletion key={name} name={name} />}
        </div>
      </div>
    </MeshDestination>
  );
}

export function MeshStoreDialog() {
  const revision = useMeshWork((state) => state.storeRevision);
  const { data, error } = useQuery('list_meshes', {}, revision);
  const meshes = data ? [...data.meshes, ...data.unreadable] : [];
  if (meshes.length > 0) return <StoredMeshes meshes={meshes} revision={revision} />;
  return (
    <Modal title={TITLE} width={880} onClose={closeDialog}>
      {error && <ErrorNotice error={error} />}
      {!data && !error && <EmptyState title="Loading…" />}
      {data && (
        <EmptyState icon={Boxes} title="No mesh is stored" hint="Every import is kept here.">
          <Button onPress={chooseFileToImport}>Import mesh or CAD…</Button>
        </EmptyState>
      )}
    </Modal>
  );
}
