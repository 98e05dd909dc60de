import { Box, CircleX, MonitorX } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { AnalysisMarks } from '../analysis/marks';
import { FilterBar } from '../filters/filter-bar';
import { ClipBar } from '../picking/clip-bar';
import { PickingOverlay } from '../picking/picking-overlay';
import { SelectionBar } from '../picking/selection-bar';
import { QualityLegend } from '../quality/quality-legend';
import { TransportBar } from '../session/transport-bar';
import { Pins } from '../sharing/pins';
import { Button } from '../shell/controls/button';
import { EmptyState } from '../shell/controls/feedback';
import { useCase } from '../stores/case';
import { useComparison } from '../stores/comparison';
import { selectResults, useContent } from '../stores/content';
import { useLayout } from '../stores/layout';
import { useView } from '../stores/view';
import { ComparisonPane, PaneCaption } from './comparison-pane';
import { reloadContent } from './content-loader';
import { KEYED_VIEW } from './key-controls';
import { Legend } from './legend';
import { OrientationCube } from './orientation-cube';
import { ProbeCard } from './probe-card';
import { ProbeMarkers } from './probe-markers';
import { Scene } from './scene';
import { Timeline } from './timeline';
import { ValueOverlays } from './value-overlays';
import { ViewTools } from './view-tools';
import { ViewerToolbar } from './viewer-toolbar';
import './viewer.css';

function Canvas({ onFailure }: { onFailure(reason: string): void }) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!element.current) return undefined;
    const scene = new Scene(element.current, onFailure);
    return () => scene.delete();
  }, [onFailure]);
  return (
    <div
      ref={element}
      className="viewport"
      {...KEYED_VIEW}
      aria-label="3D view"
      data-testid="viewport"
    />
  );
}

function NothingDrawn() {
  const meshes = useCase((state) => state.meshes);
  const error = useContent((state) => state.error) ?? meshes.find((mesh) => mesh.error)?.error;
  const isOfResults = useView((view) => view.mode === 'results');
  if (error) {
    return (
      <EmptyState icon={CircleX} title={error.message} hint={error.hint}>
        {isOfResults && <Button onPress={reloadContent}>Try again</Button>}
      </EmptyState>
    );
  }
  if (meshes.length > 0) return <EmptyState icon={Box} title="Reading the mesh…" />;
  return (
    <EmptyState
      icon={Box}
      title="No mesh to show"
      hint="The parameters name no .mdpa file that exists. Results still show here after a run."
    />
  );
}

function OwnCaption() {
  const content = useContent(selectResults);
  return content && <PaneCaption content={content} left={content} />;
}

export function Viewer() {
  const isComparing = useComparison((state) => state.jobId !== null);
  const hasContent = useContent((state) => state.content !== null);
  const showsSidebar = useLayout((state) => state.showsSidebar);
  const [failure, setFailure] = useState<string | null>(null);
  return (
    <div className="column viewer">
      <ViewerToolbar />
      <FilterBar />
      <div className="fill viewer-stage" data-comparing={isComparing}>
        {failure === null && (
          <div className="viewer-pane">
            <Canvas onFailure={setFailure} />
            {hasContent && (
              <>
                <PickingOverlay />
                <Pins />
                <ProbeMarkers />
                <AnalysisMarks />
                <ValueOverlays />
                <OrientationCube />
                {isComparing && <OwnCaption />}
              </>
            )}
          </div>
        )}
        {failure === null && isComparing && <ComparisonPane />}
        {failure === null && hasContent ? (
          <>
            <ViewTools />
            <Legend />
            <QualityLegend />
            <ClipBar />
            <SelectionBar />
            {!showsSidebar && (
              <div className="viewer-card floating-probe">
                <ProbeCard />
              </div>
            )}
          </>
        ) : (
          <div className="viewer-message">
            {failure === null ? (
              <NothingDrawn />
            ) : (
              <EmptyState
                icon={MonitorX}
                title="The 3D view stopped"
                hint={`${failure} Your case and runs are not affected.`}
              >
                <Button onPress={() => setFailure(null)}>Restart the view</Button>
              </EmptyState>
            )}
          </div>
        )}
      </div>
      <Timeline />
      <TransportBar />
    </div>
  );
}
