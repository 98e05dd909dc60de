import { Focus, Plus, Trash2, ZoomIn } from 'lucide-react';
import { AddMenu } from '../../setup/add-menu';
import { renamePart, type MeshPart } from '../../stores/parts';
import { attempt } from '../../stores/toasts';
import { useView } from '../../stores/view';
import { ActionButton } from '../action-button';
import { Button } from '../controls/button';
import { TextInput } from '../controls/text-input';

export function PartButtons({ part }: { part: MeshPart }) {
  const isIsolated = useView((view) => view.isolatedPart === part.key);
  return (
    <>
      <AddMenu>
        <Button variant="quiet" icon={Plus}>
          Add
        </Button>
      </AddMenu>
      <ActionButton id="zoomToPart" icon={ZoomIn} />
      <ActionButton id="isolatePart" icon={Focus} isSelected={isIsolated} />
      <ActionButton id="deletePart" icon={Trash2} />
    </>
  );
}

export function PartNameRow({ part, label }: { part: MeshPart; label: string }) {
  return (
    <div>
      <dt>Name</dt>
      <dd>
        <TextInput
          key={part.key}
          label="Name of the part"
          width={140}
          value={label}
          onCommit={(name) => name !== '' && name !== label && attempt(renamePart(part, name))}
        />
      </dd>
    </div>
  );
}
