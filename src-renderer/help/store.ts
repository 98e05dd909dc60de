import { create } from 'zustand';

export interface Visit {
  /** Such as /docs/jobs.html#the-queue. */
  address: string;
  /** Where the reader left it. */
  scrollTop?: number;
}

/** The pages read so far. They outlast the dialog, so the Help opens where it was closed. */
export const useHelp = create(() => ({
  visits: [{ address: '/docs/workbench.html' }] as Visit[],
  position: 0,
}));

export function addressOf(path: string, anchor = ''): string {
  return `/docs/${path.replace(/\.md$/, '.html')}${anchor && `#${anchor}`}`;
}

export function visit(address: string) {
  useHelp.setState(({ visits, position }) => ({
    visits: [...visits.slice(0, position + 1), { address }],
    position: position + 1,
  }));
}

export function travel(steps: number) {
  const { visits, position } = useHelp.getState();
  if (visits[position + steps]) useHelp.setState({ position: position + steps });
}

/** Nothing is drawn from it, so it causes no render. */
export function rememberScroll(shown: Visit, scrollTop: number) {
  shown.scrollTop = scrollTop;
}
