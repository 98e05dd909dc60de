import { parentOf } from '../client/paths';
import { useQuery } from '../client/use-query';
import { Button } from '../shell/controls/button';
import { Notice } from '../shell/controls/feedback';
import { openCase } from '../stores/case-actions';
import { closeDialog } from '../stores/layout';
import { attempt } from '../stores/toasts';
import type { ImportSource } from './import-source';

function CaseBeside({ mesh }: { mesh: string }) {
  // A refusal only means that the folder holds no case.
  const { data: found } = useQuery('case_describe', { case_dir: parentOf(mesh) });
  if (!found?.meshes.some(({ path }) => path === mesh)) return null;
  return (
    <Notice tone="neutral" title={`This is the mesh of the case ${found.name}.`}>
      <Button onPress={() => attempt(openCase(found.case_dir).then(closeDialog))}>
        Open the case
      </Button>
    </Notice>
  );
}

/** Offers to open the case that reads this file, if there is one. */
export function OwningCase({ source: { path } }: { source: ImportSource }) {
  return path?.endsWith('.mdpa') && <CaseBeside mesh={path} />;
}
