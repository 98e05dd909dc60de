import { useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { useQuery } from '../../client/use-query';
import { closeDialog } from '../../stores/layout';
import { useWorkbench } from '../../stores/workbench';
import { CopyButton } from '../controls/copy-button';
import { Notice, StatusMark } from '../controls/feedback';
import { Segments } from '../controls/segments';
import { Modal } from './modal';
import './connect-agent.css';

const TRANSPORT_NOTES = {
  stdio: 'The agent starts the workbench itself if it is not running.',
  http: 'Needs the workbench to be running. Keep the token to yourself.',
};

/** Through a tunnel, the service has another address here than it knows of. */
function withReachableUrl<Snippet extends { text: string }>(snippet: Snippet): Snippet {
  const text = snippet.text.replace(/http:\/\/[^/\s]+\/mcp\b/, `${location.origin}/mcp`);
  return { ...snippet, text };
}

export function ConnectAgentDialog() {
  const [transport, setTransport] = useState<keyof typeof TRANSPORT_NOTES>('stdio');
  const { data, error } = useQuery('get_agent_setup', {});
  const agents = useWorkbench((state) => state.agents);
  const names = agents.map((agent) => agent.name).join(', ');
  return (
    <Modal title="Connect an agent" width={720} onClose={closeDialog}>
      <p className="soft">
        An agent gets the same commands as this window, over MCP, and can run code as you.{' '}
      </p>
      <div className="agent-line">
        <Segments
          label="Transport"
          value={transport}
          options={[
            { id: 'stdio', label: 'stdio' },
            { id: 'http', label: 'HTTP' },
          ]}
          onChange={setTransport}
        />
        <span className="soft">{TRANSPORT_NOTES[transport]}</span>
      </div>
      {error && <Notice tone="error" title={error.message} hint={error.hint} />}
      {data && (
        <Tabs>
          <TabList className="tab-list" aria-label="Agent">
            {data.clients.map(({ name }) => (
              <Tab key={name} id={name} className="tab">
                {name}
              </Tab>
            ))}
          </TabList>
          {data.clients.map(({ name, snippets }) => (
            <TabPanel key={name} id={name}>
              {snippets
                .filter((snippet) => snippet.transport === transport)
                .map(withReachableUrl)
                .map(({ title, text }) => (
                  <figure key={title} className="snippet">
                    <figcaption>
                      {title}
                      <CopyButton label={`Copy: ${title}`} getText={() => text} />
                    </figcaption>
                    <pre className="selectable" tabIndex={0}>
                      {text}
                    </pre>
                  </figure>
                ))}
            </TabPanel>
          ))}
        </Tabs>
      )}
      <p className="agent-line soft">
        <StatusMark tone={names ? 'ok' : 'neutral'} />
        {names ? `Connected: ${names}` : 'No agent has called yet.'}
      </p>
    </Modal>
  );
}
