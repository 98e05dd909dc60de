import { startPeer, startWorkbench } from './contenders';
import type { Row } from './measure';

/** What an agent must read before its first call. */
export async function toolList(): Promise<Row[]> {
  const contenders = [await startWorkbench(), await startPeer()];
  const lists = await Promise.all(contenders.map((server) => server.listTools()));
  await Promise.all(contenders.map((server) => server.close()));
  const [own, theirs] = lists.map(({ tools }) => Buffer.byteLength(JSON.stringify(tools)));
  return [
    {
      measure: "Tools listed by default: ours / the peer's",
      figures: `${own} bytes / ${theirs} bytes`,
      ratio: own / theirs,
      goal: { atMost: 0.333 },
    },
  ];
}
