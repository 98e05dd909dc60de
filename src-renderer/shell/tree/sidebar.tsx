import { useEffect } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { OpenForm } from '../../setup/open-form';
import { useCase } from '../../stores/case';
import { useProbe } from '../../stores/probe';
import { useSetup } from '../../stores/setup';
import { ProbeCard } from '../../viewer/probe-card';
import { CaseTree } from './case-tree';
import { Properties } from './properties';
import { findNode } from './tree-node';
import { useCaseTree } from './use-case-tree';

/** A live node has its loads and fixity to show, beside its values. */
const LIVE_PROBE_PERCENT = 56;

export function Sidebar() {
  const nodes = useCaseTree();
  const selection = useCase((state) => state.selection);
  const hasProbe = useProbe((state) => state.result !== null);
  const isProbeLive = useProbe(({ result }) =>
    result?.readings.some((each) => each.node ?? each.element),
  );
  const hasForm = useSetup((state) => state.form !== null);
  const lowerPanel = usePanelRef();

  useEffect(() => {
    const panel = lowerPanel.current;
    if (!isProbeLive || !panel || panel.getSize().asPercentage >= LIVE_PROBE_PERCENT) return;
    panel.resize(`${LIVE_PROBE_PERCENT}%`);
  }, [isProbeLive, lowerPanel]);

  return (
    <div className="column side-stack">
      <Group orientation="vertical" className="side-area" inert={hasForm}>
        <Panel id="tree" minSize={120}>
          <CaseTree nodes={nodes} />
        </Panel>
        <Separator className="separator" aria-label="Height of the properties" />
        <Panel id="properties" panelRef={lowerPanel} defaultSize="33%" minSize={80}>
          {hasProbe ? <ProbeCard /> : <Properties node={findNode(nodes, selection)} />}
        </Panel>
      </Group>
      <OpenForm />
    </div>
  );
}
