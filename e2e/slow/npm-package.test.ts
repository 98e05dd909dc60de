import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { buildCantilever, CANTILEVER_TIP } from '../support/reference-cases';
import {
  connectConfiguredAgent,
  environmentFor,
  REPOSITORY,
  run,
  tempFolder,
} from '../support/service';

// The checkout's tools must not stand in for those that an installation lacks.
const PATH = process.env.PATH.split(path.delimiter)
  .filter((folder) => !folder.includes('node_modules'))
  .join(path.delimiter);

async function succeed(cwd, program, ...args) {
  const env = { ...process.env, PATH, NODE_ENV: undefined };
  const { status, stdout, stderr } = await run(program, args, { cwd, env });
  expect(status, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

const npm = (cwd, ...args) => succeed(cwd, 'npm', ...args, '--no-audit', '--no-fund');

/** A repository of the working tree, since npm installs and builds in what it packs. */
const source = tempFolder('source');

beforeAll(async () => {
  const listed = await succeed(REPOSITORY, 'git', 'ls-files', '-zco', '--exclude-standard');
  for (const name of listed.split('\0').filter(Boolean)) {
    const file = path.join(REPOSITORY, name);
    if (existsSync(file)) cpSync(file, path.join(source, name));
  }
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  await succeed(source, 'git', 'init', '-q');
  await succeed(source, 'git', 'add', '.');
  await succeed(source, 'git', ...author, 'commit', '-qm', 'Source');
});

function installedIn(prefix) {
  return { modules: path.join(prefix, 'lib/node_modules'), bin: path.join(prefix, 'bin') };
}

async function installFromTarball() {
  await npm(source, 'ci', '--ignore-scripts');
  const prefix = tempFolder('prefix');
  await npm(source, 'pack', '--pack-destination', prefix);
  const [tarball] = readdirSync(prefix);
  await npm(prefix, 'install', '--global', '--prefix', prefix, `./${tarball}`);
  return installedIn(prefix);
}

async function installFromGit() {
  const project = tempFolder('project');
  writeFileSync(path.join(project, 'package.json'), '{}');
  await npm(project, 'install', `git+${pathToFileURL(source)}`);
  const modules = path.join(project, 'node_modules');
  return { modules, bin: path.join(modules, '.bin') };
}

async function installGloballyFromGit() {
  const prefix = tempFolder('prefix');
  const args = ['install', '--global', '--prefix', prefix, `git+${pathToFileURL(source)}`];
  expect((await run('npm', args, { cwd: prefix })).stderr).toContain('Add --install-links');
  await npm(prefix, ...args, '--install-links');
  return installedIn(prefix);
}

test.each([
  ['npm pack', installFromTarball],
  ['a git URL', installFromGit],
  ['a git URL, globally,', installGloballyFromGit],
])('the package from %s runs serve, mcp and run', async (_origin, install) => {
  const { modules, bin } = await install();
  expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual([
    'kratos-workbench',
  ]);
  const files = ['LICENSE', 'README.md', 'THIRD-PARTY-NOTICES.md', 'out', 'package.json'];
  expect(readdirSync(path.join(modules, 'kratos-workbench')).sort()).toEqual(files);

  const command = path.join(bin, 'kratos-workbench');
  const home = tempFolder('home');
  const options = { cwd: home, env: environmentFor(home, { PATH }) };
  const service = spawn(command, ['serve', '--port', '0'], options);
  onTestFinished(() => void service.kill());
  const [url] = /http\S+/.exec(String(await once(service.stdout, 'data')));
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');

  const agent = await connectConfiguredAgent({ command, args: ['mcp'], ...options });
  expect((await agent.call('workbench_info')).pid).toBe(service.pid);
  const case_dir = await buildCantilever(agent);
  expect((await run(command, ['run', case_dir], options)).status).toBe(0);
  const [{ job_id }] = (await agent.call('job_list', { case_dir })).jobs;
  const probe = { job_id, variable: 'DISPLACEMENT_Y', point: CANTILEVER_TIP.point };
  expect((await agent.call('results_probe', probe)).value).toBeCloseTo(
    CANTILEVER_TIP.deflection,
    7,
  );
  await agent.close();

  const exited = once(service, 'exit');
  await run(command, ['stop'], options);
  expect(await exited).toEqual([0, null]);
});
