import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { ErrorBoundary } from '../shell/controls/error-boundary';
import { showPanel, useLayout } from '../stores/layout';
import { PANELS } from './registry';
import './panel-dock.css';

export function PanelDock() {
  const shown = useLayout((state) => state.panel);
  return (
    <Tabs
      className="column panel-dock"
      selectedKey={shown}
      onSelectionChange={(id) => showPanel(String(id))}
    >
      <TabList className="tab-list" aria-label="Panels">
        {PANELS.map(({ id, title, Badge }) => (
          <Tab key={id} id={id} className="tab">
            {title}
            {Badge && <Badge />}
          </Tab>
        ))}
      </TabList>
      {PANELS.map(({ id, Body }) => (
        <TabPanel key={id} id={id} className="fill">
          <ErrorBoundary>
            <Body />
          </ErrorBoundary>
        </TabPanel>
      ))}
    </Tabs>
  );
}
