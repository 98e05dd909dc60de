import { CadRemeshForm } from './cad-remesh-form';
import type { MeshFormProps } from './edit-form';
import { MmgRemeshForm } from './mmg-remesh-form';

export function RemeshForm({ mesh }: MeshFormProps) {
  const { summary } = mesh;
  if (!summary) return null;
  if (summary.cad) return <CadRemeshForm mesh={mesh} summary={summary} cad={summary.cad} />;
  return <MmgRemeshForm mesh={mesh} summary={summary} />;
}
