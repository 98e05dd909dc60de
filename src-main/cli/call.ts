import { text } from 'node:stream/consumers';
import { ServiceClient } from '../api/client';
import { errorMessage, toFailure, WorkbenchError } from '../platform/errors';
import { connect } from './connect';
import { CLI_NAME } from './run';

async function parseArguments(json: string): Promise<unknown> {
  try {
    return JSON.parse(json === '-' ? await text(process.stdin) : json);
  } catch (error) {
    throw new WorkbenchError('InvalidJson', `The arguments are not JSON: ${errorMessage(error)}`, {
      status: 400,
      hint: `Give one object, as in '{"path": "/cases/beam/mesh.mdpa"}', or - to read it from input.`,
    });
  }
}

/** Prints the reply or the failure, as JSON either way. */
export async function callTool(tool: string, json = '{}'): Promise<void> {
  let reply: unknown;
  try {
    const input = await parseArguments(json);
    reply = await new ServiceClient(await connect(), CLI_NAME).call(tool, input);
  } catch (error) {
    reply = toFailure(error);
    process.exitCode = 1;
  }
  console.log(JSON.stringify(reply, null, 2));
}
