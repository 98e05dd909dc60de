import { useMemo, useState } from 'react';
import type { InspectedMesh } from '../client/types';
import { Notice } from '../shell/controls/feedback';
import { ErrorNotice, FormDialog } from '../shell/controls/form-dialog';
import { ImportForm } from './import-form';
import { useImport, type ImportSource } from './import-source';
import { StoredMeshReport } from './mesh-destination';
import { OwningCase } from './owning-case';
import { ScriptConsent } from './script-consent';
import { usePreview } from './use-preview';

function ConsentStep({ name, onConsent }: { name: string; onConsent(): void }) {
  const [isTrusted, setTrusted] = useState(false);
  return (
    <FormDialog
      title={`Import ${name}`}
      submitLabel="Run the script"
      canSubmit={isTrusted}
      onSubmit={onConsent}
    >
      <ScriptConsent value={isTrusted} onChange={setTrusted} />
    </FormDialog>
  );
}

function ImportSteps({ source }: { source: ImportSource }) {
  const { preview, error } = usePreview(source);
  const [stored, setStored] = useState<InspectedMesh | null>(null);
  if (stored) return <StoredMeshReport title={`Imported ${source.name}`} mesh={stored} />;
  if (preview) return <ImportForm source={source} preview={preview} onStored={setStored} />;
  return (
    <FormDialog
      title={`Import ${source.name}`}
      submitLabel="Import"
      canSubmit={false}
      onSubmit={() => {}}
    >
      <OwningCase source={source} />
      {error ? <ErrorNotice error={error} /> : <Notice tone="busy" title="Reading the file…" />}
    </FormDialog>
  );
}

function ImportWithConsent({ source }: { source: ImportSource }) {
  const [mayRun, setMayRun] = useState(false);
  const allowed = useMemo(() => ({ ...source, run_script: mayRun }), [source, mayRun]);
  if (/\.geo$/i.test(source.name) && !mayRun) {
    return <ConsentStep name={source.name} onConsent={() => setMayRun(true)} />;
  }
  return <ImportSteps source={allowed} />;
}

export function ImportDialog() {
  const { source, serial } = useImport();
  return source && <ImportWithConsent key={serial} source={source} />;
}
