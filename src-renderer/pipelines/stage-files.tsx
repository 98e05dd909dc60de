import { Download, FileText } from 'lucide-react';
import { useState } from 'react';
import { useQuery } from '../client/use-query';
import { Button } from '../shell/controls/button';
import { Notice } from '../shell/controls/feedback';
import { Modal } from '../shell/dialogs/modal';
import { attempt } from '../stores/toasts';
import { downloadArtifact, type ArtifactName } from './actions';

const PREVIEW_BYTES = { page: 1024 * 1024, text: 65_536 };

function Preview({ artifact, onClose }: { artifact: ArtifactName; onClose(): void }) {
  const isPage = artifact.name.endsWith('.html');
  const max_bytes = isPage ? PREVIEW_BYTES.page : PREVIEW_BYTES.text;
  const { data, error } = useQuery('get_pipeline_artifact', { ...artifact, max_bytes });
  return (
    <Modal title={`${artifact.stage}: ${artifact.name}`} width={860} onClose={onClose}>
      {error && <Notice tone="error" title={error.message} />}
      <div className="report-preview">
        {data && isPage && <iframe title="Report" sandbox="" srcDoc={data.content} />}
        {data && !isPage && (
          <pre className="pipeline-text scroll selectable" tabIndex={0}>
            {data.content}
          </pre>
        )}
      </div>
      <footer className="report-footer">
        <span className="truncate spacer selectable" title={data?.path}>
          {data?.truncated && 'This is only the beginning of '}
          {data?.path}
        </span>
        <Button
          variant="primary"
          icon={Download}
          onPress={() => attempt(downloadArtifact(artifact))}
        >
          Download
        </Button>
      </footer>
    </Modal>
  );
}

export function StageFiles({ run_id, stage }: Omit<ArtifactName, 'name'>) {
  const { data } = useQuery('get_pipeline_artifact', { run_id, stage });
  const [opened, setOpened] = useState<string>();
  return (
    <>
      {data?.artifacts?.map(({ name }) => (
        <Button key={name} icon={FileText} onPress={() => setOpened(name)}>
          {name}
        </Button>
      ))}
      {opened && (
        <Preview artifact={{ run_id, stage, name: opened }} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
