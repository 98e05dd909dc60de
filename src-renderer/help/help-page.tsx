import { useEffect, useLayoutEffect, useState, type MouseEvent, type RefObject } from 'react';
import { describeError, ServiceError, UNREACHABLE } from '../client/call';
import { authorization } from '../client/token';
import type { ErrorDescription, Failure } from '../client/types';
import { EmptyState } from '../shell/controls/feedback';
import { rememberScroll, visit, type Visit } from './store';
import './doc-page.css';

interface Loaded {
  of: Visit;
  markup?: { __html: string };
  error?: ErrorDescription;
}

/** The service has escaped all markup in the page's text. */
async function fetchContent(address: string): Promise<string> {
  const response = await fetch(address, { headers: authorization() }).catch(() => {
    throw new ServiceError(UNREACHABLE);
  });
  if (!response.ok) throw new ServiceError(((await response.json()) as Failure).error);
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  return page.querySelector('main')?.innerHTML ?? '';
}

function useLoaded(wanted: Visit): Loaded | undefined {
  const [loaded, setLoaded] = useState<Loaded>();
  useEffect(() => {
    let isLatest = true;
    fetchContent(wanted.address).then(
      (content) => isLatest && setLoaded({ of: wanted, markup: { __html: content } }),
      (error) => isLatest && setLoaded({ of: wanted, error: describeError(error) }),
    );
    return () => {
      isLatest = false;
    };
  }, [wanted]);
  return loaded;
}

/** Scrolls to the visit's place, and again as each picture above it takes its room. */
function reveal(article: HTMLElement, { address, scrollTop }: Visit) {
  const anchor = decodeURIComponent(address.split('#').at(1) ?? '');
  const heading = anchor ? article.querySelector(`#${CSS.escape(anchor)}`) : null;
  function scroll() {
    if (scrollTop === undefined && heading && heading.tagName !== 'H1') heading.scrollIntoView();
    else article.scrollTo(0, scrollTop ?? 0);
  }
  scroll();
  for (const picture of article.querySelectorAll('img')) picture.onload = scroll;
}

function followLink(event: MouseEvent<HTMLElement>) {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  if (!link || link.target) return;
  event.preventDefault();
  // The link goes with its page, and would take the focus along.
  event.currentTarget.focus();
  if (link.pathname.endsWith('.html')) return visit(`${link.pathname}${link.hash}`);
  Object.assign(document.createElement('a'), { href: link.href, download: '' }).click();
}

interface HelpPageProps {
  wanted: Visit;
  articleRef: RefObject<HTMLElement | null>;
}

export function HelpPage({ wanted, articleRef }: HelpPageProps) {
  const loaded = useLoaded(wanted);
  useLayoutEffect(() => {
    if (loaded && articleRef.current) reveal(articleRef.current, loaded.of);
  }, [loaded, articleRef]);
  return (
    <article
      ref={articleRef}
      className="fill scroll selectable"
      aria-label="Page"
      aria-busy={loaded?.of !== wanted}
      tabIndex={0}
      onClick={followLink}
      onScroll={(event) => loaded && rememberScroll(loaded.of, event.currentTarget.scrollTop)}
    >
      {loaded?.markup && <div className="doc-page" dangerouslySetInnerHTML={loaded.markup} />}
      {loaded?.error && <EmptyState title={loaded.error.message} hint={loaded.error.hint} />}
    </article>
  );
}
