// Where a stored mesh goes next: into a new case, or into the open one.
import { useState, type ReactNode } from 'react';
import { call } from '../client/call';
import type { InspectedMesh } from '../client/types';
import { Button } from '../shell/controls/button';
import { optionsOf } from '../shell/controls/choice';
import { ChoiceField } from '../shell/controls/fields';
import { FormDialog, formError, type FormDialogProps } from '../shell/controls/form-dialog';
import { createCase } from '../stores/case-actions';
import { closeDialog } from '../stores/layout';
import { changeOfElements, misfitsOf } from './case-fit';
import { editMesh } from './edit-mesh';
import { editedMesh, type EditedMesh } from './edited-mesh';
import { MeshReport } from './mesh-report';
import { PHYSICS_LABELS, solvedPhysics, TEMPLATES, type SolvedPhysics } from './physics';

async function makeCaseOf(mesh: InspectedMesh, physics: SolvedPhysics | null) {
  if (!physics) throw formError('Choose the physics of the new case.');
  await createCase({ template: TEMPLATES[physics], mesh: mesh.name });
  closeDialog();
}

async function replaceMesh(mesh: InspectedMesh, { path, description, summary }: EditedMesh) {
  const misfits = misfitsOf(mesh, description);
  if (misfits.length > 0) {
    throw formError(misfits.join(' '), 'Make a new case of it, or import it again to suit.');
  }
  await editMesh(`Replaced the mesh with ${mesh.name}`, path, async () => {
    await call('copy_mesh', { name: mesh.name, output: path, overwrite: true });
    return { mesh: mesh.summary, warnings: changeOfElements(summary, mesh.summary) };
  });
}

interface DestinationProps extends Pick<
  FormDialogProps,
  'title' | 'hint' | 'width' | 'closeLabel'
> {
  mesh: InspectedMesh | undefined;
  children: ReactNode;
}

export function MeshDestination({ mesh, children, ...dialog }: DestinationProps) {
  const [chosen, setChosen] = useState<SolvedPhysics | null>(null);
  const own = solvedPhysics(mesh?.physics);
  const target = editedMesh();
  return (
    <FormDialog
      {...dialog}
      submitLabel="Create a case"
      canSubmit={mesh !== undefined}
      onSubmit={() => mesh && makeCaseOf(mesh, own ?? chosen)}
      actions={(perform) =>
        mesh &&
        target && (
          <Button onPress={() => perform(() => replaceMesh(mesh, target))}>
            Replace this case's mesh
          </Button>
        )
      }
    >
      {children}
      {mesh && !own && (
        <ChoiceField
          label="Physics of a new case"
          placeholder="Choose…"
          options={optionsOf(TEMPLATES).map(({ id }) => ({ id, label: PHYSICS_LABELS[id] }))}
          value={chosen}
          onChange={setChosen}
        />
      )}
    </FormDialog>
  );
}

export function StoredMeshReport(props: { title: string; hint?: string; mesh: InspectedMesh }) {
  return (
    <MeshDestination {...props} width={600} closeLabel="Keep in the store only">
      <MeshReport mesh={props.mesh} />
    </MeshDestination>
  );
}
