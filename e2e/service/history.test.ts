import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { callAsEngineer, runToEnd, startSession, useService } from '../support/fixtures';
import { buildCantilever } from '../support/reference-cases';
import { connectAgent, eventually, startService, tempFolder } from '../support/service';

const LOAD = { kind: 'line_load', model_part: 'Structure.top', modulus: 7, direction: [0, -1, 0] };
const read = (file) => readFileSync(file, 'utf8');

async function parametersOfNewCase(agent) {
  return path.join(await buildCantilever(agent), 'ProjectParameters.json');
}

describe('history', () => {
  const workbench = useService();
  const asEngineer = (tool, args) => callAsEngineer(workbench.service, tool, args);

  test('an agent sees what the engineer did meanwhile, with the diff', async () => {
    const { agent } = workbench;
    const file = await parametersOfNewCase(agent);
    const [{ id: since }] = (await agent.call('activity_list', { limit: 1 })).entries;
    const { text, revision } = await asEngineer('file_read', { path: file });
    await asEngineer('file_write', {
      path: file,
      text: text.replace('1e6', '2500000'),
      revision,
    });

    const { entries } = await agent.call('activity_list', { since, actor: 'engineer' });
    expect(entries).toMatchObject([
      { command: 'file_write', ok: true, files: [{ path: file, change: 'modified' }] },
    ]);
    expect(entries[0].files[0].diff).toMatch(/^-.*1e6.*\n\+.*2500000/m);
    const stale = await agent.refusal('add_boundary_condition', { parameters_file: file, ...LOAD });
    expect(stale.details.revision).toBe((await asEngineer('file_read', { path: file })).revision);
  });

  test('edits are undone and redone in order, to the byte, also after a restart', async () => {
    const first = await startService();
    const agent = await connectAgent(first.home);
    const parameters_file = await parametersOfNewCase(agent);
    const folder = path.dirname(parameters_file);
    const contents = () => readdirSync(folder).map((name) => [name, read(path.join(folder, name))]);
    const before = contents();
    await agent.call('add_boundary_condition', { parameters_file, ...LOAD });
    const after = contents();
    await first.stop('SIGKILL');
    const second = await startService({ home: first.home });
    onTestFinished(() => second.stop());
    const next = await connectAgent(first.home);

    expect((await next.call('history_undo')).command).toBe('add_boundary_condition');
    expect(contents()).toEqual(before);
    for (let edit = 0; edit < 3; edit++) await next.call('history_undo');
    expect(contents()).toEqual([]);
    expect((await next.refusal('history_undo')).type).toBe('NothingToRevert');
    for (let edit = 0; edit < 4; edit++) await next.call('history_redo');
    expect(contents()).toEqual(after);
  });

  test('an undo never takes a later change with it', async () => {
    const parameters_file = await parametersOfNewCase(workbench.agent);
    const [{ id: edit_id }] = (
      await workbench.agent.call('history_list', { path: parameters_file })
    ).edits;
    const mine = `// outside\n${read(parameters_file)}`;
    writeFileSync(parameters_file, mine);
    expect((await asEngineer('history_undo', { edit_id })).error.type).toBe('EditConflict');
    expect(read(parameters_file)).toBe(mine);
  });

  test('its disk use is capped, and the newest edit stays', async () => {
    const service = await startService({ env: { KRATOS_WORKBENCH_HISTORY_MB: '1' } });
    onTestFinished(() => service.stop());
    const agent = await connectAgent(service.home);
    const file = path.join(tempFolder(), 'notes.txt');
    for (const letter of 'abcdefgh')
      await agent.call('file_write', { path: file, text: letter.repeat(200_000) });

    const folder = path.join(service.home, 'history');
    const sizes = readdirSync(folder, { recursive: true }).map(
      (name) => statSync(path.join(folder, name)).size,
    );
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2 ** 20);
    await agent.call('history_undo');
    expect(read(file)[0]).toBe('g');
  });
});

describe('what agents may do', () => {
  const workbench = useService();
  const asEngineer = (tool, args) => callAsEngineer(workbench.service, tool, args);

  async function restrict(mode) {
    await asEngineer('set_agent_mode', { mode });
    onTestFinished(() => asEngineer('set_agent_mode', { mode: 'free' }));
  }
  const nextProposal = () =>
    eventually(async () => (await asEngineer('get_agent_permissions')).proposals[0]);
  const decide = ({ id }, approve, reason) =>
    asEngineer('decide_proposal', { proposal_id: id, approve, reason });

  test('read-only refuses every tool that changes anything, by any route', async () => {
    const { agent, service } = workbench;
    const parameters_file = await parametersOfNewCase(agent);
    const case_dir = path.dirname(parameters_file);
    const session = await startSession(agent, case_dir);
    await restrict('read_only');

    const attempts = [
      ['add_boundary_condition', { parameters_file, ...LOAD }],
      ['run_simulation', { case_dir }],
      ['session_advance', {}],
      ['history_undo', {}],
      ['workbench_stop', {}],
      ['set_agent_mode', { mode: 'free' }],
    ];
    for (const [name, args] of attempts) {
      expect((await agent.refusal(name, args)).status).toBe(403);
      const nested = { name: 'call_tool', arguments: { name, arguments: args } };
      expect((await agent.refusal('call_tool', nested)).status).toBe(403);
    }
    const impostor = await connectAgent(service.home, 'Engineer');
    expect((await impostor.refusal('set_agent_mode', { mode: 'free' })).type).toBe('EngineerOnly');
    expect((await session.call('inspect_node', { node_id: 1 })).id).toBe(1);
    expect(
      (await asEngineer('add_boundary_condition', { parameters_file, ...LOAD })).written_to,
    ).toBe(parameters_file);
  });

  test('the mode outlives a restart, and no tool can write it', async () => {
    const first = await startService();
    await callAsEngineer(first, 'set_agent_mode', { mode: 'ask' });
    await first.stop();
    const second = await startService({ home: first.home });
    onTestFinished(() => second.stop());
    const agent = await connectAgent(first.home);
    expect((await agent.call('workbench_info')).agent_mode).toBe('ask');
    const write = { path: path.join(first.home, 'permissions.json'), text: '{}', overwrite: true };
    expect((await agent.refusal('file_write', write)).status).toBe(403);
  });

  test('an edit waits as a diff, and happens only once approved', async () => {
    const { agent } = workbench;
    const parameters_file = await parametersOfNewCase(agent);
    const before = read(parameters_file);
    await restrict('ask');

    const rejected = agent.refusal('add_boundary_condition', { parameters_file, ...LOAD });
    const proposal = await nextProposal();
    expect(proposal.files[0].diff).toMatch(/^\+.*Structure.top/m);
    expect(
      (await agent.refusal('decide_proposal', { proposal_id: proposal.id, approve: true })).status,
    ).toBe(403);
    await decide(proposal, false, 'Wrong edge');
    expect((await rejected).message).toMatch(/Wrong edge/);
    expect(read(parameters_file)).toBe(before);

    const approved = agent.call('add_boundary_condition', { parameters_file, ...LOAD });
    const second = await nextProposal();
    await decide(second, true);
    expect(await agent.call('proposal_wait', { proposal_id: second.id })).toEqual(await approved);
    expect(read(parameters_file)).toContain('Structure.top');
  });

  test("an approved edit never replaces the engineer's own, made while it waited", async () => {
    const parameters_file = await parametersOfNewCase(workbench.agent);
    await restrict('ask');
    const waiting = workbench.agent.refusal('add_boundary_condition', { parameters_file, ...LOAD });
    const proposal = await nextProposal();
    await asEngineer('add_boundary_condition', {
      parameters_file,
      ...LOAD,
      model_part: 'Structure.bottom',
    });
    await decide(proposal, true);
    expect((await waiting).type).toBe('StaleRevision');
    expect(read(parameters_file)).toContain('Structure.bottom');
  });

  test('a new case is one proposal, and leaves nothing if the mode turns read-only', async () => {
    await restrict('ask');
    const directory = path.join(tempFolder(), 'new');
    const request = { directory, template: 'structural_static', create_demo_mesh: true };
    const waiting = workbench.agent.refusal('create_project', request);
    expect((await nextProposal()).files.map(({ change }) => change)).toEqual(
      Array(4).fill('created'),
    );
    await asEngineer('set_agent_mode', { mode: 'read_only' });
    expect([(await waiting).type, existsSync(directory)]).toEqual(['ReadOnly', false]);
  });

  test('running needs no approval, but changing a session or running a script does', async () => {
    const { agent } = workbench;
    const case_dir = await buildCantilever(agent);
    writeFileSync(path.join(case_dir, 'MainKratos.py'), 'print(1)');
    await restrict('ask');
    expect((await runToEnd(agent, case_dir)).outcome).toBe('converged');
    const session = await startSession(agent, case_dir);

    const changed = session.call('set_parameters', { end_time: 3 });
    const proposal = await nextProposal();
    expect([
      JSON.parse(proposal.arguments).end_time,
      (await session.call('status')).end_time,
    ]).toEqual([3, 1]);
    await decide(proposal, true);
    expect((await changed).end_time).toBe(3);

    const scripted = agent.refusal('run_simulation', { case_dir, script: 'MainKratos.py' });
    await decide(await nextProposal(), false);
    expect((await scripted).type).toBe('Rejected');
    // Closing the session would otherwise wait for approval.
    await asEngineer('set_agent_mode', { mode: 'free' });
  });
});

describe('with no window', () => {
  const workbench = useService();

  test('the view tools say so, and pins wait for one', async () => {
    const { agent } = workbench;
    expect(await agent.call('view_get')).toMatchObject({ window_open: false, selection: null });
    expect((await agent.refusal('view_screenshot')).message).toBe('No window is open.');
    expect((await agent.refusal('view_set', { field: 'DISPLACEMENT' })).type).toBe('NoWindow');
    expect(
      (await agent.refusal('view_report', { state: await agent.call('view_get') })).status,
    ).toBe(403);

    await agent.call('case_open', { case_dir: await buildCantilever(agent) });
    const { id, annotations } = await agent.call('view_annotate', {
      label: 'Tip <b>',
      node_id: 105,
    });
    expect(annotations).toMatchObject([
      { label: 'Tip <b>', point: [1, 0.2, 0], actor: { name: 'Test agent' } },
    ]);
    expect((await agent.refusal('view_annotate', { label: 'x', node_id: 999 })).status).toBe(422);
    expect((await agent.call('view_annotate', { remove: id })).annotations).toEqual([]);
  });
});
