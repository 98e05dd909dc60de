import { beforeAll, describe, expect, test } from 'vitest';
import { runToEnd, useService } from '../support/fixtures';
import { decodePng } from '../support/pictures';
import { buildCantilever, CANTILEVER_TIP } from '../support/reference-cases';
import { SDK_CLIENTS } from '../support/sdk-clients';
import { CLI, environmentFor } from '../support/service';

const workbench = useService();

const SERVERS = {
  HTTP: ({ url, token }) => ({ url: `${url}/mcp`, headers: { Authorization: `Bearer ${token}` } }),
  stdio: ({ home }) => ({
    command: process.execPath,
    args: [CLI, 'mcp'],
    env: environmentFor(home),
  }),
};
const PAIRS = Object.keys(SDK_CLIENTS).flatMap((sdk) =>
  Object.keys(SERVERS).map((transport) => [sdk, transport]),
);

const tool = (name, args) => ['callTool', { name, arguments: args }];

function requestsAbout({ case_dir, job_id }) {
  const field = { job_id, variable: 'DISPLACEMENT' };
  return {
    tools: ['listTools', {}],
    run: tool('run_simulation', { case_dir, wait_seconds: 50, isolate: true }),
    probe: tool('results_probe', { ...field, point: [1, 0.1, 0] }),
    misspelt: tool('job_status', { job_idd: job_id }),
    unknownTool: tool('job_statos', {}),
    picture: tool('results_render', { ...field, window_size: [400, 300] }),
    resources: ['listResources', {}],
    templates: ['listResourceTemplates', {}],
    presets: ['readResource', { uri: 'kratos://presets' }],
    log: ['readResource', { uri: `kratos://jobs/${job_id}/log` }],
    unknownResource: ['readResource', { uri: 'kratos://presetts' }],
    prompts: ['listPrompts', {}],
    prompt: ['getPrompt', { name: 'debug_failed_simulation', arguments: { job_id } }],
    barePrompt: ['getPrompt', { name: 'debug_failed_simulation' }],
  };
}

let job;
beforeAll(async () => {
  job = await runToEnd(workbench.agent, await buildCantilever(workbench.agent));
});

describe.each(PAIRS)("the %s SDK's client over %s", (sdk, transport) => {
  let replies;
  beforeAll(async () => {
    replies = await SDK_CLIENTS[sdk](SERVERS[transport](workbench.service), requestsAbout(job));
  });

  test('lists and calls tools', async () => {
    const { instructions, tools, probe } = replies;
    expect(instructions).toBe(workbench.agent.client.getInstructions());
    expect(tools.tools).toEqual((await workbench.agent.client.listTools()).tools);
    expect(probe.structuredContent.value[1] / CANTILEVER_TIP.deflection).toBeCloseTo(1, 3);
    expect(JSON.parse(probe.content[0].text)).toEqual(probe.structuredContent);
  });

  test('gets failures with their hints', () => {
    const failure = (hint) => ({
      isError: true,
      structuredContent: { ok: false, error: { hint: expect.stringContaining(hint) } },
    });
    expect(replies.misspelt).toMatchObject(failure('job_id'));
    expect(replies.unknownTool).toMatchObject(failure('job_status'));
    expect(replies.unknownResource.thrown).toContain('kratos://presets');
    expect(replies.barePrompt.thrown).toContain('needs job_id');
  });

  test('gets a picture', () => {
    const [, image] = replies.picture.content;
    expect(image).toMatchObject({ type: 'image', mimeType: 'image/png' });
    const picture = decodePng(Buffer.from(image.data, 'base64'));
    expect(picture).toMatchObject({ width: 400, height: 300 });
  });

  test('hears of progress while it waits', () => {
    const { structuredContent, progress } = replies.run;
    expect(structuredContent.outcome).toBe('converged');
    expect(progress[0]).toMatchObject({ progress: 1, message: expect.stringMatching(/\w/) });
  });

  test('reads resources', async () => {
    const { resources, templates, presets, log } = replies;
    expect(resources.resources.map(({ uri }) => uri)).toContain('kratos://presets');
    expect(templates.resourceTemplates.map(({ uriTemplate }) => uriTemplate)).toContain(
      'kratos://jobs/{job_id}/log',
    );
    const listed = await workbench.agent.call('list_presets');
    expect(JSON.parse(presets.contents[0].text)).toEqual(listed);
    expect(log.contents[0].text).toContain('Analysis -END-');
  });

  test('gets prompts', () => {
    expect(replies.prompts.prompts.map(({ name }) => name)).toContain('gradient_check');
    expect(replies.prompt.messages[0].content.text).toContain(job.job_id);
  });
});
