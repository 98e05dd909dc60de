import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { nowSeconds } from '../platform/clock';
import type { Actor, CommandContext } from '../platform/command';
import { currentCall, type Call } from '../platform/current-call';
import { WorkbenchError } from '../platform/errors';
import type { EventLog } from '../platform/events';
import { waitWithProgress } from '../platform/progress';
import type { FileChange } from '../platform/shared-files';
import { readStoredJson, writeStoredJson } from '../platform/stored-json';
import { describeChange } from './diff';
import { agentModeSchema, type AgentMode, type Permissions, type Proposal } from './schema';

const fileSchema = z.object({ version: z.literal(1), mode: agentModeSchema });

const APPROVAL_WAIT_SECONDS = 45;
const MAX_PROPOSALS = 50;
const MAX_ARGUMENT_CHARACTERS = 100_000;

interface Waiting {
  proposal: Proposal;
  decide(refusal?: WorkbenchError): void;
}

/** An agent's call, while the engineer's say is needed. */
interface Supervised {
  isApproved: boolean;
  onProposal(id: string): void;
}

function readOnly(): WorkbenchError {
  return new WorkbenchError('ReadOnly', 'The engineer has put agents in read-only mode.', {
    status: 403,
    hint: 'You can still read and point things out. Only the engineer can change this, in the window.',
  });
}

/** What agents may do, which only the engineer sets. Every call passes through `guard`. */
export class AgentPermissions {
  private mode: AgentMode = 'free';
  private readonly waiting = new Map<string, Waiting>();
  private readonly supervised = new WeakMap<Call, Supervised>();
  private readonly outcomes = new LRUCache<string, Promise<unknown>>({ max: 500 });
  private readonly file: string;

  constructor(
    home: string,
    private readonly events: EventLog,
  ) {
    this.file = path.join(home, 'permissions.json');
  }

  get current(): Permissions {
    return {
      mode: this.mode,
      proposals: [...this.waiting.values()].map(({ proposal }) => proposal),
    };
  }

  async load(): Promise<void> {
    // A damaged file must not set agents free.
    const stored = await readStoredJson(this.file, fileSchema).catch(() => ({
      mode: 'ask' as const,
    }));
    this.mode = stored?.mode ?? 'free';
  }

  async setMode(mode: AgentMode, actor: Actor): Promise<void> {
    this.mode = mode;
    if (mode === 'read_only') for (const { decide } of this.waiting.values()) decide(readOnly());
    this.events.emit('permissions.changed', this.current, actor);
    await writeStoredJson(this.file, { version: 1, mode });
  }

  decide(id: string, approve: boolean, reason: string | undefined, actor: Actor): void {
    const waiting = this.waiting.get(id);
    if (!waiting) throw unknownProposal(id);
    const message = `The engineer rejected this${reason ? `: ${reason}` : '.'}`;
    const hint = 'Nothing was changed. Ask the engineer what they would prefer.';
    waiting.decide(
      approve ? undefined : new WorkbenchError('Rejected', message, { status: 403, hint }),
    );
    this.events.emit('permissions.changed', this.current, actor);
  }

  /** Runs a call if its actor may make it. One that waits for approval goes on after the reply. */
  async guard(call: Call, run: () => Promise<unknown>): Promise<unknown> {
    const { command, context, input } = call;
    if (context.actor.kind !== 'agent') return run();
    if (command.engineerOnly) {
      throw new WorkbenchError('EngineerOnly', `Only the engineer can call ${command.name}.`, {
        status: 403,
        hint: 'Ask them to do it in the window.',
      });
    }
    const onlyLooks = command.effect === 'read' || command.effect === 'show';
    if (this.mode === 'free' || (onlyLooks && !command.runsCode?.(input))) return run();
    if (this.mode === 'read_only') throw readOnly();
    const { approval = 'call' } = command;
    const needs = typeof approval === 'function' ? approval(input) : approval;

    let onProposal = (_id: string) => {};
    const proposed = new Promise<string>((resolve) => (onProposal = resolve));
    this.supervised.set(call, { isApproved: false, onProposal });
    const work = needs === 'call' ? this.propose(call, []).then(run) : run();
    void proposed.then((id) => this.outcomes.set(id, work));
    const id = await Promise.race([proposed, work.then(() => undefined)]);
    return id === undefined ? work : this.outcome(id, APPROVAL_WAIT_SECONDS, context, work);
  }

  /** Whether the writes of the call under way must wait for the engineer. */
  needsReview(): boolean {
    const call = currentCall();
    return call !== undefined && this.supervised.get(call)?.isApproved === false;
  }

  async review(changes: FileChange[]): Promise<void> {
    const call = currentCall();
    if (!call) return;
    const describe = ({ file, draft }: FileChange) =>
      describeChange(file, { before: existsSync(file) ? file : null, after: draft });
    await this.propose(call, await Promise.all(changes.map(describe)));
  }

  /** The reply of the call that made a proposal, once it has one. */
  async outcome(
    id: string,
    seconds: number,
    context: CommandContext,
    known = this.outcomes.get(id),
  ) {
    if (!known) throw unknownProposal(id);
    const describe = () =>
      this.waiting.has(id) ? "Waiting for the engineer's approval" : 'Approved';
    if (await waitWithProgress(known, seconds, context, describe)) return known;
    const message = this.waiting.has(id)
      ? "This waits for the engineer's approval."
      : 'This was approved, and is under way.';
    throw new WorkbenchError('ApprovalPending', message, {
      status: 409,
      hint: `Do not repeat the call. proposal_wait(proposal_id: "${id}") gives its outcome.`,
      details: { proposal_id: id },
    });
  }

  private async propose(call: Call, files: Proposal['files']): Promise<void> {
    if (this.mode === 'read_only') throw readOnly();
    // The engineer must be able to read all that they approve.
    const text = files.length > 0 ? '' : JSON.stringify(call.input, null, 2);
    if (this.waiting.size >= MAX_PROPOSALS || text.length > MAX_ARGUMENT_CHARACTERS) {
      throw new WorkbenchError('TooManyProposals', 'This is more than the engineer can review.', {
        status: 429,
        hint: 'Wait for the earlier proposals, or make this one smaller.',
      });
    }
    const { actor } = call.context;
    const id = randomBytes(4).toString('hex');
    const proposal = {
      id,
      time: nowSeconds(),
      actor,
      command: call.command.name,
      arguments: text,
      files,
    };
    const supervised = this.supervised.get(call);
    await new Promise<void>((resolve, reject) => {
      const decide = (refusal?: WorkbenchError) => {
        this.waiting.delete(id);
        return refusal ? reject(refusal) : resolve();
      };
      this.waiting.set(id, { proposal, decide });
      supervised?.onProposal(id);
      this.events.emit('permissions.changed', this.current, actor);
    });
    if (supervised && files.length === 0) supervised.isApproved = true;
  }
}

function unknownProposal(id: string): WorkbenchError {
  return new WorkbenchError('ProposalNotFound', `No proposal "${id}" is waiting.`, {
    status: 404,
    hint: 'get_agent_permissions lists those that wait. Proposals end with the service.',
  });
}
