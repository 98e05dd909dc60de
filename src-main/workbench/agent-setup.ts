import { quote } from 'shell-quote';
import type { AgentSetup } from './schema';

export interface Connection {
  mcpUrl: string;
  token: string;
  nameHeader: string;
  /** How a client starts the stdio proxy. */
  proxy: { command: string; args: string[]; env: Record<string, string> };
}

type Snippet = AgentSetup['clients'][number]['snippets'][number];

const SERVER_NAME = 'kratos';

function shell(title: string, transport: Snippet['transport'], words: string[]): Snippet {
  const quoteForWindows = (word: string) => (/^[\w./:=-]+$/.test(word) ? word : `"${word}"`);
  const isWindows = process.platform === 'win32';
  const quoteWord = (word: string) => (/^[\w./:=@-]+$/.test(word) ? word : quote([word]));
  const text = words.map(isWindows ? quoteForWindows : quoteWord).join(' ');
  return { title, transport, language: 'shell', text };
}

function json(file: string, transport: Snippet['transport'], key: string, server: object): Snippet {
  const text = JSON.stringify({ [key]: { [SERVER_NAME]: server } }, null, 2);
  return { title: file, transport, language: 'json', text };
}

export function agentSetup({ mcpUrl, token, nameHeader, proxy }: Connection): AgentSetup {
  const stdio = { type: 'stdio', ...proxy };
  const http = (name: string) => ({
    type: 'http',
    url: mcpUrl,
    headers: { Authorization: `Bearer ${token}`, [nameHeader]: name },
  });
  const files = (name: string, file: string, key: string) => [
    json(file, 'stdio', key, stdio),
    json(file, 'http', key, http(name)),
  ];
  const environment = Object.entries(proxy.env).flatMap(([key, value]) => [
    '-e',
    `${key}=${value}`,
  ]);
  const headers = Object.entries(http('Claude Code').headers).flatMap(([key, value]) => [
    '--header',
    `${key}: ${value}`,
  ]);
  const claudeAdd = ['claude', 'mcp', 'add'];
  const codeAdd = (server: object) => [
    'code',
    '--add-mcp',
    JSON.stringify({ name: SERVER_NAME, ...server }),
  ];
  const proxyWords = [proxy.command, ...proxy.args];

  const claude = [
    shell('Terminal', 'stdio', [...claudeAdd, SERVER_NAME, ...environment, '--', ...proxyWords]),
    shell('Terminal', 'http', [
      ...claudeAdd,
      '--transport',
      'http',
      SERVER_NAME,
      mcpUrl,
      ...headers,
    ]),
    ...files('Claude Code', '.mcp.json', 'mcpServers'),
  ];
  // JSON cannot be quoted in one way for all of Windows' shells.
  const codeCommands =
    process.platform === 'win32'
      ? []
      : [
          shell('Terminal', 'stdio', codeAdd(stdio)),
          shell('Terminal', 'http', codeAdd(http('VS Code'))),
        ];
  return {
    clients: [
      { name: 'Claude Code', snippets: claude },
      { name: 'Cursor', snippets: files('Cursor', '~/.cursor/mcp.json', 'mcpServers') },
      {
        name: 'VS Code',
        snippets: [...codeCommands, ...files('VS Code', '.vscode/mcp.json', 'servers')],
      },
    ],
  };
}
