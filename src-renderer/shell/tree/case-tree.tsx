import { ChevronRight, Eye, EyeOff, Plus } from 'lucide-react';
import { memo, useEffect, useRef, useState } from 'react';
import { Button, Tree, TreeItem, TreeItemContent } from 'react-aria-components';
import { AddMenu } from '../../setup/add-menu';
import { canSetUp } from '../../setup/setup-actions';
import { useCase } from '../../stores/case';
import { togglePart, useView } from '../../stores/view';
import { isPartHidden } from '../../viewer/part-colors';
import { ActionButton } from '../action-button';
import { IconButton } from '../controls/button';
import { StatusMark } from '../controls/feedback';
import { findNode, type TreeNode } from './tree-node';
import './case-tree.css';

const MOST_OPEN_ROWS = 10;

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

function AddButton({ adds }: Pick<TreeNode, 'adds'>) {
  if (!useCase(canSetUp) && adds !== 'study') return null;
  return (
    <span className="tree-add">
      {adds === 'material' && <ActionButton id="addMaterial" icon={Plus} />}
      {adds === 'study' && <ActionButton id="newStudy" icon={Plus} />}
      {adds === 'condition' && (
        <AddMenu>
          <IconButton icon={Plus} label="Add a condition" />
        </AddMenu>
      )}
    </span>
  );
}

const Row = memo(function Row({ node }: { node: TreeNode }) {
  const { id, label, detail, icon: Icon, swatch, status, children, canHide, highlights } = node;
  const isEmptyGroup = children?.length === 0 && !node.properties;
  return (
    <TreeItem id={id} textValue={label} className="tree-row" onDoubleClick={node.onEdit}>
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
        {node.adds && <AddButton adds={node.adds} />}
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

function branchesOf(nodes: TreeNode[]): TreeNode[] {
  return nodes.flatMap((node) =>
    node.children?.length ? [node, ...branchesOf(node.children)] : [],
  );
}

/** A long list of parts or conditions would push the runs out of sight. */
function startsOpen({ id, children = [] }: TreeNode): boolean {
  if (['runs', 'sessions', 'studies', 'results'].includes(id)) return true;
  return id !== 'solver' && children.length <= MOST_OPEN_ROWS;
}

export function CaseTree({ nodes }: { nodes: TreeNode[] }) {
  const selection = useCase((state) => state.selection);
  // Rows arrive late, so it is the ones that the person has toggled that are remembered.
  const [toggled, setToggled] = useState<TreeNode['id'][]>([]);
  const branches = branchesOf(nodes);
  const tree = useRef<HTMLDivElement>(null);
  // A row that is selected from elsewhere, such as the viewport, comes into sight.
  const selectedRow = findNode(nodes, selection)?.id;
  const [revealed, setRevealed] = useState(selectedRow);
  if (selectedRow !== revealed) {
    setRevealed(selectedRow);
    const above = branches.filter(({ children = [] }) => findNode(children, selection));
    const others = toggled.filter((id) => !above.some((node) => node.id === id));
    setToggled([...others, ...above.filter((node) => !startsOpen(node)).map(({ id }) => id)]);
  }
  useEffect(() => {
    if (selectedRow)
      tree.current?.querySelector('[data-selected]')?.scrollIntoView({ block: 'nearest' });
  }, [selectedRow]);
  const idsWhere = (holds: (node: TreeNode) => boolean) =>
    branches.filter(holds).map(({ id }) => id);
  return (
    <Tree
      ref={tree}
      className="case-tree"
      aria-label="Case"
      selectionMode="single"
      selectedKeys={selection ? [selection] : []}
      onSelectionChange={(keys) => select(findNode(nodes, String([...keys][0])))}
      expandedKeys={idsWhere((node) => startsOpen(node) !== toggled.includes(node.id))}
      onExpandedChange={(open) =>
        setToggled(idsWhere((node) => startsOpen(node) !== open.has(node.id)))
      }
    >
      {nodes.map((node) => (
        <Row key={node.id} node={node} />
      ))}
    </Tree>
  );
}
