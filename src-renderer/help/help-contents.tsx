import { useState, type RefObject } from 'react';
import { Autocomplete, Input, ListBox, ListBoxItem, TextField } from 'react-aria-components';
import type { Output } from '../client/types';
import { useQuery } from '../client/use-query';
import { EmptyState, Notice } from '../shell/controls/feedback';
import { addressOf } from './store';

const MAX_RESULTS = 30;
const MAX_PAGES = 200;
const KRATOS_INDEX = { path: 'kratos/index.md', title: 'The installed Kratos' };

interface HelpContentsProps {
  openPage: string;
  searchRef: RefObject<HTMLInputElement | null>;
  onChoose(address: string): void;
}

function resultItem(result: Output<'search_docs'>['results'][number]) {
  const { path, anchor, title, section, snippet, source } = result;
  const place = [source === 'kratos' && 'Kratos', section !== title && title].filter(Boolean);
  return (
    <ListBoxItem
      key={path + anchor}
      id={addressOf(path, anchor)}
      className="menu-item"
      textValue={section}
    >
      <span className="truncate">
        <strong>{section}</strong>
        {place.length > 0 && <span className="soft"> · {place.join(' · ')}</span>}
      </span>
      <span className="help-snippet">{snippet}</span>
    </ListBoxItem>
  );
}

/** The list of pages, or of what a search found. */
export function HelpContents({ openPage, searchRef, onChoose }: HelpContentsProps) {
  const [typed, setTyped] = useState('');
  const query = typed.trim();
  const { data, error } = useQuery('search_docs', {
    query,
    limit: query ? MAX_RESULTS : MAX_PAGES,
  });

  function pageItem({ path, title }: typeof KRATOS_INDEX) {
    const className = addressOf(path) === openPage ? 'menu-item is-open' : 'menu-item';
    return (
      <ListBoxItem key={path} id={addressOf(path)} className={className} textValue={title}>
        <span className="truncate">{title}</span>
      </ListBoxItem>
    );
  }

  // Enter must not open a page of the contents while the first search is under way.
  const contents = data && !query ? [...data.results, KRATOS_INDEX] : [];
  const items = data?.query ? data.results.map(resultItem) : contents.map(pageItem);
  const isAnswered = data?.query === query;
  const emptyTitle = error?.message ?? (isAnswered ? 'No page has these words' : 'Searching…');
  return (
    <div className="help-contents column">
      <Autocomplete inputValue={typed} onInputChange={setTyped}>
        <TextField aria-label="Search the help" maxLength={500} autoFocus>
          <Input
            ref={searchRef}
            role="combobox"
            aria-expanded
            className="palette-input"
            placeholder="Search the manual and Kratos…"
          />
        </TextField>
        {data?.warnings.map((warning) => (
          <Notice key={warning} tone="warning" title="" hint={warning} />
        ))}
        <ListBox
          className="palette-list"
          aria-label="Pages"
          onAction={(address) => onChoose(String(address))}
          renderEmptyState={() => <EmptyState title={emptyTitle} hint={error?.hint} />}
        >
          {items}
        </ListBox>
      </Autocomplete>
    </div>
  );
}
