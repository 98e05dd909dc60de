export const NODE = { width: 164, height: 62 };
const GAP = { x: 30, y: 14 };

interface Linked {
  name: string;
  needs: string[];
}

type Cell = { column: number; row: number };

const left = ({ column }: Cell) => column * (NODE.width + GAP.x);
const top = ({ row }: Cell) => row * (NODE.height + GAP.y);

/** From right side to left side. One that skips a column runs in the gap between two rows. */
function edgePath(from: Cell, to: Cell): string {
  const start = { x: left(from) + NODE.width, y: top(from) + NODE.height / 2 };
  const end = { x: left(to), y: top(to) + NODE.height / 2 };
  const bend = (x: number, y: number, toY: number) =>
    `C ${x + GAP.x / 2} ${y} ${x + GAP.x / 2} ${toY} ${x + GAP.x} ${toY}`;
  const move = `M ${start.x} ${start.y}`;
  if (to.column === from.column + 1) return `${move} ${bend(start.x, start.y, end.y)}`;
  const lane = top(from) + NODE.height + GAP.y / 2;
  const turn = end.x - GAP.x;
  return `${move} ${bend(start.x, start.y, lane)} H ${turn} ${bend(turn, lane, end.y)}`;
}

/** Each stage stands one column to the right of the last that it needs, which come before it. */
export function layOut<Stage extends Linked>(stages: Stage[]) {
  const cells = new Map<string, Cell>();
  const heights: number[] = [];
  const edges: { from: string; to: string; path: string }[] = [];
  const nodes = stages.map((stage) => {
    const sources = [...cells].filter(([name]) => stage.needs.includes(name));
    const column = Math.max(-1, ...sources.map(([, cell]) => cell.column)) + 1;
    const cell = { column, row: heights[column] ?? 0 };
    heights[column] = cell.row + 1;
    cells.set(stage.name, cell);
    for (const [from, at] of sources)
      edges.push({ from, to: stage.name, path: edgePath(at, cell) });
    return { stage, left: left(cell), top: top(cell) };
  });
  const corner = { column: heights.length, row: Math.max(0, ...heights) };
  return { nodes, edges, width: left(corner) - GAP.x, height: top(corner) };
}
