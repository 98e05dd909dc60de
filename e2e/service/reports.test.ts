import { createHash } from 'node:crypto';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { runToEnd, startSession, useService } from '../support/fixtures';
import { buildCantilever, editJson, makeUnconverged } from '../support/reference-cases';
import { connectAgent, startService, tempFolder } from '../support/service';

const workbench = useService();
const HOSTILE = '<script>alert("x")</script><img src=//example.invalid/x onerror=alert(1)>';
const FRESH = { stale: false, changed_inputs: [] };
const STALE = { stale: true, changed_inputs: ['Materials.json'] };
const STALE_WARNING = expect.stringContaining('stale: Materials.json changed');

async function soften(agent, folder) {
  const file = path.join(folder, 'Materials.json');
  const { text } = await agent.call('file_read', { path: file });
  await agent.call('file_write', { path: file, text: text.replace('2.1e11', '7e10') });
}

const textOf = (markup) =>
  markup
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

async function report(agent, args) {
  const reply = await agent.call('report_create', args);
  const page = readFileSync(reply.output_file, 'utf8');
  const markupOf = (title) => page.split(`<h2>${title}</h2>`)[1].split('</section>')[0];
  const rowsOf = (title) =>
    [...markupOf(title).matchAll(/<tr>(.*?)<\/tr>/gs)].map(([, row]) =>
      row.split(/<\/t[dh]\s*>/).map(textOf),
    );
  return {
    ...reply,
    page,
    markupOf,
    section: (title) => textOf(markupOf(title)),
    row: (title, first) => rowsOf(title).find((cells) => cells[0] === first),
  };
}

const printed = (value) => Number(value.toPrecision(6)) + 0;

describe('staleness', () => {
  test.each([false, true])('follows content through an undo (isolate: %s)', async (isolate) => {
    const { agent } = workbench;
    const folder = await buildCantilever(agent);
    writeFileSync(path.join(folder, 'notes.txt'), 'no input');
    const { job_id, ...ended } = await runToEnd(agent, folder, { isolate });
    expect(ended).toMatchObject(FRESH);
    writeFileSync(path.join(folder, 'notes.txt'), 'still no input');
    expect(await agent.call('job_status', { job_id })).toMatchObject(FRESH);

    await soften(agent, folder);
    const result = await agent.call('get_job_result', { job_id });
    expect(result).toMatchObject(STALE);
    expect((await agent.call('job_list', { case_dir: folder })).jobs).toMatchObject([STALE]);
    for (const source of [{ job_id }, { file: result.results[0].file }]) {
      expect((await agent.call('results_summary', source)).warnings).toEqual([STALE_WARNING]);
    }

    await agent.call('history_undo', { path: folder });
    expect(await agent.call('job_status', { job_id })).toMatchObject(FRESH);
    expect((await agent.call('results_summary', { job_id })).warnings).toEqual([]);
    rmSync(path.join(folder, 'mesh.mdpa'));
    expect((await agent.call('job_status', { job_id })).changed_inputs).toEqual(['mesh.mdpa']);
  });

  test('follows an input outside the case, whose path an isolated run rewrites', async () => {
    const { agent } = workbench;
    const folder = await buildCantilever(agent);
    const outside = path.join(tempFolder('library'), 'steel.json');
    writeFileSync(outside, readFileSync(path.join(folder, 'Materials.json')));
    editJson(folder, ({ solver_settings }) => {
      solver_settings.material_import_settings.materials_filename = outside;
    });
    const { job_id, stale } = await runToEnd(agent, folder, { isolate: true });
    expect(stale).toBe(false);
    appendFileSync(outside, '\n');
    const { changed_inputs } = await agent.call('job_status', { job_id });
    expect(changed_inputs).toEqual([path.relative(folder, outside)]);
  });

  test('sees a change that was made while no service ran @slow', async () => {
    let service = await startService();
    let agent = await connectAgent(service.home);
    const folder = await buildCantilever(agent);
    const { job_id } = await runToEnd(agent, folder);
    await agent.close();
    await service.stop();
    const file = path.join(folder, 'Materials.json');
    const original = readFileSync(file);
    appendFileSync(file, '\n');

    service = await startService({ home: service.home });
    agent = await connectAgent(service.home);
    try {
      expect(await agent.call('job_status', { job_id })).toMatchObject(STALE);
      writeFileSync(file, original);
      expect(await agent.call('job_status', { job_id })).toMatchObject(FRESH);
    } finally {
      await agent.close();
      await service.stop();
    }
  });
});

describe('report_create', () => {
  test("gives the tools' numbers, and the inputs as they were run", async () => {
    const { agent } = workbench;
    const folder = await buildCantilever(agent);
    const { job_id } = await runToEnd(agent, folder);
    await soften(agent, folder);
    const made = await report(agent, { job_id });
    expect(made).toMatchObject({ ...STALE, missing: [] });
    expect(made.section('Verdict')).toMatch(/^Converged\..* Stale\. Materials\.json changed/);
    expect(made.section('Materials')).toContain('YOUNG_MODULUS [Pa] 2.1e11');
    expect(made.row('Conditions', 'Force per length')).toContain('(0, -200000, 0)');
    expect(made.section('Mesh')).toContain('Nodes 105 Elements 80');
    expect(made.section('Who changed what')).toMatch(
      /add_boundary_condition.*After the run began.*Test agent \(agent\) modified Materials\.json.*7e10/,
    );
    const mesh = createHash('sha256').update(readFileSync(path.join(folder, 'mesh.mdpa')));
    expect(made.row('Versions and hashes', 'mesh.mdpa')).toContain(mesh.digest('hex'));
    expect(made.markupOf('Figures').match(/src="data:image\/png;base64,iVBOR/g)).toHaveLength(2);

    const { balance } = await agent.call('results_integrate', { job_id, quantity: 'reaction' });
    const reactions = made.row('Balance', 'All reactions').slice(1, 7).map(Number);
    expect(reactions).toEqual([...balance.reaction_force, ...balance.reaction_moment].map(printed));
    expect(reactions[1]).toBe(2e5);
    const variable = 'NODAL_VON_MISES_STRESS';
    const { max } = await agent.call('results_extremes', { job_id, variable });
    const [, , stress, at] = made.row('Extremes', `${variable} [Pa]`);
    expect([Number(stress), at]).toEqual([printed(max.value), `node ${max.node_id}`]);

    appendFileSync(path.join(folder, 'mesh.mdpa'), '\n');
    const later = await report(agent, { job_id });
    expect(later.missing).toMatchObject([{ section: 'Mesh' }]);
    expect(later.section('Mesh')).toContain('mesh.mdpa has changed since the run');
  });

  test('keeps hostile names as text, and a file unless told to replace it', async () => {
    const agent = await connectAgent(workbench.service.home, '<b>Bold</b>');
    const directory = path.join(tempFolder(), '<i>case & "co"');
    const folder = await buildCantilever(agent, { directory });
    editJson(folder, ({ problem_data }) => (problem_data.problem_name = HOSTILE));
    const { job_id } = await runToEnd(agent, makeUnconverged(folder), { isolate: true });
    const output_file = path.join(folder, 'report.html');
    const made = await report(agent, { job_id, output_file, title: HOSTILE, notes: HOSTILE });
    expect(made.page).not.toMatch(/<(script|b|i|link|a)[\s>]|<img src=[^"]|(src|href)="(?!data:)/);
    expect(made.section('Notes')).toContain('&lt;script&gt;alert(&quot;x&quot;)');
    expect(made.section('Verdict')).toMatch(/^Not converged\..*&lt;i&gt;case &amp;.*&lt;b&gt;Bold/);

    const refusalOf = async (args) => (await agent.refusal('report_create', args)).type;
    expect(await refusalOf({ job_id, output_file })).toBe('AlreadyExists');
    expect(await refusalOf({ job_id, session_id: job_id })).toBe('InvalidArguments');
    const parameters = path.join(folder, 'ProjectParameters.json');
    expect(await refusalOf({ job_id, output_file: parameters, overwrite: true })).toBe(
      'ValidationError',
    );
    expect(readFileSync(output_file, 'utf8')).toBe(made.page);
    await agent.close();
  });

  test('says why a failed job has no numbers', async () => {
    const { agent } = workbench;
    const folder = await buildCantilever(agent);
    editJson(folder, ({ solver_settings }) => (solver_settings.no_such_setting = 1));
    const { job_id } = await runToEnd(agent, folder, { force: true });
    const made = await report(agent, { job_id });
    expect(made.section('Verdict')).toMatch(/^Failed\..*no_such_setting/);
    expect(made.section('Balance')).toBe('Not available. The run has written no results.');
  });

  test('lists the frequencies of results_modes', async () => {
    const { agent } = workbench;
    const { job_id } = await runToEnd(agent, undefined, { preset: 'modal-beam' });
    const made = await report(agent, { job_id });
    expect(made.missing).toEqual([]);
    const { modes } = await agent.call('results_modes', { job_id });
    expect(modes.length).toBeGreaterThan(2);
    for (const { mode, frequency_hz } of modes) {
      expect(Number(made.row('Modes', String(mode))[1])).toBe(printed(frequency_hz));
    }
  });

  test('reports a live session, with what was changed in it', async () => {
    const { agent } = workbench;
    const folder = await buildCantilever(agent);
    const session = await startSession(agent, folder);
    const { session_id } = session;
    await session.call('set_parameters', { time_step: 1 });
    await session.finish();
    expect(await session.call('status')).toMatchObject(FRESH);
    await soften(agent, folder);
    expect(await session.call('status')).toMatchObject(STALE);
    expect((await agent.call('results_summary', { session_id })).warnings).toEqual([STALE_WARNING]);

    const made = await report(agent, { session_id });
    expect(made).toMatchObject({ ...STALE, missing: [] });
    expect(made.section('Verdict')).toContain('The live model was changed');
    expect(made.section('Who changed what')).toMatch(/In the live model.*set_parameters/);
    expect(Number(made.row('Balance', 'All reactions')[2])).toBe(2e5);
  });
});
