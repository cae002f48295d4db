import { judgeHandler, undoOrder } from '@grail/recovery';
import { expect, test } from 'vitest';

test.each([
  ['succeeded', { result: 'SUCCESS' }, 'succeeded'],
  ['succeeded', { result: 'FAIL' }, 'failed'],
  ['succeeded', null, 'failed'],
  ['failed', { result: 'SUCCESS' }, 'failed'],
  ['unknown', undefined, 'unknown'],
])('a handler whose call %s with %j counts as %s', (status, payload, expected) => {
  expect(judgeHandler(status, payload)).toBe(expected);
});

test('the step that finished last is undone first', () => {
  expect(undoOrder([{ invocation: 'a' }, { invocation: 'b' }])).toEqual(['b', 'a']);
});
