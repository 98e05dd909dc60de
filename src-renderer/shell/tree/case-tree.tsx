import { ChevronRight, Eye, EyeOff } from 'lucide-react';
import { memo, useState } from 'react';
import { Button, Tree, TreeItem, TreeItemContent, type Key } from 'react-aria-components';
import { useCase } from '../../stores/case';
import { togglePart, useView } from '../../stores/view';
import { isPartHidden } from '../../viewer/part-colors';
import { IconButton } from '../controls/button';
import { StatusMark } from '../controls/feedback';
import { findNode, type TreeNode } from './tree-node';
import './case-tree.css';

function HideToggle({ part, label }: { part: string; label: string }) {
  const isHidden = useView((view) => isPartHidden(part, view.hiddenParts));
  return (
    <span className="tree-eye" data-hidden={isHidden}>
      <IconButton
        icon={isHidden ? EyeOff : Eye}
        label={`${isHidden ? 'Show' : 'Hide'} ${label}`}
        onPress={() => togglePart(part)}
      />
    </span>
  );
}

const Row = memo(function Row({ node }: { node: TreeNode }) {
  const { id, label, detail, icon: Icon, swatch, status, children, canHide, highlights } = node;
  const isEmptyGroup = children?.length === 0 && !node.properties;
  return (
    <TreeItem id={id} textValue={label} className="tree-row">
      <TreeItemContent>
        <Button slot="chevron" className="tree-chevron">
          <ChevronRight size={13} aria-hidden />
        </Button>
        {Icon && <Icon size={14} className="soft" aria-hidden />}
        {swatch && <span className="tree-swatch" style={{ background: swatch }} />}
        <span className="truncate" title={label}>
          {label}
        </span>
        <span className="tree-detail truncate" title={detail}>
          {isEmptyGroup ? 'none' : detail}
        </span>
        {canHide && highlights && <HideToggle part={highlights} label={label} />}
        {status && <StatusMark {...status} />}
      </TreeItemContent>
      {children?.map((child) => (
        <Row key={child.id} node={child} />
      ))}
    </TreeItem>
  );
});

function select(node: TreeNode | undefined) {
  useCase.setState({ selection: node?.id ?? null });
  const highlightedPart = node?.highlights ?? null;
  const showsModel = highlightedPart !== null || node?.id === 'meshes';
  useView.setState({ highlightedPart, ...(showsModel && { mode: 'model' }) });
  // Properties take the probe's place, except while the person compares fields or runs.
  if (node?.onSelect) node.onSelect();
  else useView.setState({ probe: null });
}

function branchIds(nodes: TreeNode[]): string[] {
  return nodes.flatMap(({ id, children }) =>
    children?.length ? [id, ...branchIds(children)] : [],
  );
}

export function CaseTree({ nodes }: { nodes: TreeNode[] }) {
  const selection = useCase((state) => state.selection);
  // Rows arrive late and should arrive open, so it is the folded ones that are remembered.
  const [folded, setFolded] = useState<Key[]>(['solver']);
  const branches = branchIds(nodes);
  return (
    <Tree
      className="case-tree"
      aria-label="Case"
      selectionMode="single"
      selectedKeys={selection ? [selection] : []}
      onSelectionChange={(keys) => select(findNode(nodes, String([...keys][0])))}
      expandedKeys={branches.filter((id) => !folded.includes(id))}
      onExpandedChange={(open) => setFolded(branches.filter((id) => !open.has(id)))}
    >
      {nodes.map((node) => (
        <Row key={node.id} node={node} />
      ))}
    </Tree>
  );
}
