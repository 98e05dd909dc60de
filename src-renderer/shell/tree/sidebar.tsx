import { Group, Panel, Separator } from 'react-resizable-panels';
import { useCase } from '../../stores/case';
import { useProbe } from '../../stores/probe';
import { ProbeCard } from '../../viewer/probe-card';
import { CaseTree } from './case-tree';
import { Properties } from './properties';
import { findNode } from './tree-node';
import { useCaseTree } from './use-case-tree';

export function Sidebar() {
  const nodes = useCaseTree();
  const selection = useCase((state) => state.selection);
  const hasProbe = useProbe((state) => state.result !== null);
  return (
    <Group orientation="vertical" className="side-area">
      <Panel id="tree" minSize={120}>
        <CaseTree nodes={nodes} />
      </Panel>
      <Separator className="separator" />
      <Panel id="properties" defaultSize="33%" minSize={80}>
        {hasProbe ? <ProbeCard /> : <Properties node={findNode(nodes, selection)} />}
      </Panel>
    </Group>
  );
}
