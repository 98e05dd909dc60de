import { Autocomplete, Input, Menu, MenuItem, TextField } from 'react-aria-components';
import { PANELS } from '../../panels/registry';
import { useCase } from '../../stores/case';
import { selectResults, useContent } from '../../stores/content';
import { closeDialog, showPanel } from '../../stores/layout';
import { showVariable } from '../../stores/view';
import { variableKey, variableLabel } from '../../viewer/fields';
import { ACTIONS, isAvailable, perform, type Action } from '../actions';
import { EmptyState } from '../controls/feedback';
import { shortcutLabel } from '../shortcuts';
import { Modal } from './modal';
import './command-palette.css';

function availableActions(): Action[] {
  const variables = selectResults(useContent.getState())?.variables ?? [];
  const panels = useCase.getState().description ? PANELS : [];
  return [
    ...Object.values<Action>(ACTIONS).filter(
      (each) => each !== ACTIONS.palette && isAvailable(each),
    ),
    ...panels.map(({ id, title }) => ({ title: `Show panel: ${title}`, run: () => showPanel(id) })),
    ...variables.map((variable) => ({
      title: `Show field: ${variableLabel(variable)}`,
      run: () => showVariable(variableKey(variable)),
    })),
  ];
}

function hasEveryWord(title: string, query: string): boolean {
  const words = query.toLowerCase().split(/\s+/);
  return words.every((word) => title.toLowerCase().includes(word));
}

function choose(action: Action) {
  closeDialog();
  perform(action);
}

export function CommandPalette() {
  return (
    <Modal title="Commands" width={560} isBare onClose={closeDialog}>
      <Autocomplete filter={hasEveryWord}>
        <TextField aria-label="Search commands" autoFocus>
          <Input
            role="combobox"
            aria-expanded
            className="palette-input"
            placeholder="Type a command…"
          />
        </TextField>
        <Menu
          className="palette-list"
          aria-label="Commands"
          renderEmptyState={() => <EmptyState title="No such command" />}
        >
          {availableActions().map((action) => (
            <MenuItem
              key={action.title}
              id={action.title}
              className="menu-item"
              textValue={action.title}
              onAction={() => choose(action)}
            >
              <span className="spacer">{action.title}</span>
              {action.shortcut && <kbd>{shortcutLabel(action)}</kbd>}
            </MenuItem>
          ))}
        </Menu>
      </Autocomplete>
    </Modal>
  );
}
