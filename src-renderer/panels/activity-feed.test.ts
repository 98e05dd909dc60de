import { expect, test } from 'vitest';
import type { ActivityEntry, Edit } from '../client/types';
import { feedOf } from './activity-feed';

const actor = { kind: 'agent', name: 'Agent' } as const;
const files = [{ path: '/case/Materials.json', change: 'modified' as const, diff: '' }];

function entry(id: number, command: string, rest: Partial<ActivityEntry> = {}): ActivityEntry {
  const plain = { subject: null, ok: true, error: null, seconds: 0, arguments: null };
  return {
    id,
    time: id,
    actor,
    command,
    effect: 'write',
    edit_id: null,
    files: [],
    ...plain,
    ...rest,
  };
}

function edit(id: number, time: number): Edit {
  return { id, time, actor, command: 'file_write', undone: false, files };
}

test('edits from before a restart are listed once, below the calls since', () => {
  const activity = [
    entry(3, 'history_undo', { edit_id: 7, files }),
    entry(2, 'file_write', { edit_id: 8, files }),
  ];
  const feed = feedOf(activity, [edit(8, 2), edit(7, 0)]);
  expect(feed.map((item) => [item.entry.command, item.edit?.id])).toEqual([
    ['history_undo', undefined],
    ['file_write', 8],
    ['file_write', 7],
  ]);
});

test('repeats are counted, but a failure among them stands alone', () => {
  const failed = entry(3, 'session_advance', { ok: false, error: 'It has ended.' });
  const feed = feedOf([failed, entry(2, 'session_advance'), entry(1, 'session_advance')], []);
  expect(feed.map((item) => [item.entry.ok, item.count])).toEqual([
    [false, 1],
    [true, 2],
  ]);
});
