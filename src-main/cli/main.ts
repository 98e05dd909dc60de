#!/usr/bin/env node
import { InvalidArgumentError, Option, program } from 'commander';
import { toFailure } from '../platform/errors';
import { PRODUCT_NAME, VERSION } from '../platform/version';
import { callTool } from './call';
import { proxyHttp } from './http-proxy';
import { runPipeline } from './pipeline';
import { proxyStdio, type ProxyOptions } from './proxy';
import { runCase } from './run';
import type { ServeOptions } from './serve';
import { stopService } from './stop';

const USAGE_ERROR = 2;

function integerFrom(least: number, most: number) {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

const port = integerFrom(0, 65_535);

program
  .name(PRODUCT_NAME)
  .version(VERSION)
  .description('Kratos Multiphysics for an engineer and an AI agent')
  .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : USAGE_ERROR));

program
  .command('serve')
  .description("run the service without a window, and print the GUI's URL")
  .option('--port <number>', '8620 by default, or a free one if that is taken', port)
  .option('--host <address>', '127.0.0.1 by default; any other needs --root')
  .option('--root <folders...>', 'confine all paths to these folders')
  // Loaded late, since the other commands need none of the service.
  .action(async (options: ServeOptions) => (await import('./serve')).serve(options));

program
  .command('mcp')
  .description('connect an MCP client to the service, starting one if there is none')
  .option('--service <url>', "another service than this home's")
  .option('--token <token>', "that service's bearer token")
  .option('--toolsets <names...>', 'list these toolsets beside the core tools, or all')
  .addOption(
    new Option('--transport <kind>', 'how the client talks to the proxy')
      .choices(['stdio', 'streamable-http'])
      .default('stdio'),
  )
  .option('--port <number>', 'for streamable-http', port, 8000)
  .action((options: ProxyOptions & { transport: string; port: number }) =>
    options.transport === 'stdio' ? proxyStdio(options) : proxyHttp(options),
  );

program
  .command('run')
  .description('run a case; exits 0 if it converged, 1 if it failed, 3 if a step did not converge')
  .argument('<case_dir>')
  .option('--parameters-file <name>', 'which of several')
  .option('--script <name>', "run the case's own script")
  .option('--isolate', 'run a copy, and leave the folder as it is')
  .option('--force', 'run despite errors, unless data would be lost')
  .option('--threads <number>', 'OpenMP threads', integerFrom(1, 1024))
  .option('--ranks <number>', 'MPI ranks', integerFrom(1, 1_000_000))
  .addOption(new Option('--executor <name>', 'where to run').choices(['local', 'slurm']))
  .option('--partition <name>', 'Slurm: the partition')
  .option('--nodes <number>', 'Slurm: nodes', integerFrom(1, 100_000))
  .option('--tasks <number>', 'Slurm: tasks; several are MPI ranks', integerFrom(1, 1_000_000))
  .option('--time <limit>', 'Slurm: minutes, or [days-]hours:minutes:seconds')
  .option('--memory <size>', 'Slurm: for each node, such as 4G')
  .action(runCase);

program
  .command('pipeline')
  .description('run a pipeline; exits 0 if it succeeded, 1 if a stage failed, 5 if only gates did')
  .argument('<file>', "a pipeline file, or an example's name")
  .option('--no-cache', 'compute every stage anew')
  .option('--run-script', 'allow .geo files to run')
  .addOption(new Option('--executor <kind>', 'where solvers run').choices(['local', 'slurm']))
  .option('--output <folder>', "copy the stages' files there")
  .option('--json', 'print the run as JSON')
  .action(runPipeline);

program
  .command('call')
  .description('call one tool and print its JSON')
  .argument('<tool>')
  .argument('[json]', 'its arguments, or - to read them from standard input')
  .action((tool: string, json?: string) => callTool(tool, json));

program.command('stop').description('end the service; jobs go on').action(stopService);

// Commander would misread the arguments when Electron's binary stands in for Node.
program.parseAsync(process.argv, { from: 'node' }).catch((error: unknown) => {
  const { message, hint } = toFailure(error).error;
  console.error(`${message}\n${hint}`);
  process.exitCode = 1;
});
