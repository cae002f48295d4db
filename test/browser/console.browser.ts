import { expect, test } from 'vitest';
import { secretOf } from '../support/console.js';
import { eventually, openPage } from './support.js';

test('a reviewer signs in and approves the exact call by keyboard alone', async () => {
  const { page, start, until, call, refunds } = await openPage({ as: '' });
  await start('one');
  await page.keyboard.type('wrong\n');
  await page.getByText('does not know that token').waitFor();
  await page.keyboard.type(`${secretOf('finance')}\n`);
  await eventually(() => page.getByRole('article').innerText()).toMatch(/POST http.*\/refunds[\s\S]*amount\s+900/);
  for (const key of ['Tab', 'Tab']) await page.keyboard.press(key);
  await page.keyboard.type('Parcel came back\n');
  // A card that arrives meanwhile takes neither the focus nor the note.
  await start('two');
  await page.getByText('2 calls wait').waitFor();
  expect(refunds()).toEqual([]);
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await until('one', 'reached');
  await page.getByText('One call waits').waitFor();
  expect(refunds()).toEqual([{ order: 'A-1042', amount: 900 }]);
  expect((await call('/pursuits/one/log')).body.map(({ text }) => text)).toContain(
    'refundCard was approved by finance: Parcel came back',
  );
});

test('a click meant for a card that has just gone does not decide the next', async () => {
  const { page, start, call, until } = await openPage();
  const request = await start('one');
  await start('two');
  await page.getByText('2 calls wait').waitFor();
  await page.evaluate(() => Object.assign(performance, { now: () => 1e6 }));
  await call('/pursuits/one/decide', { request, approved: false });
  await page.getByText('One call waits').waitFor();
  await page.getByRole('button', { name: 'Approve' }).click();
  await page.evaluate(() => Object.assign(performance, { now: () => 1e6 + 1000 }));
  await page.getByRole('button', { name: 'Reject' }).click();
  await until('two', 'denied');
});

test('a pursuit is followed live, through a doubt, to its goal', async () => {
  const { page, start, refunds } = await openPage();
  await start('one', { order: 'lost', amount: 5 });
  await page.getByRole('link', { name: 'one' }).click();
  const step = (state: string) => page.locator(`.step.${state} title`).allTextContents();
  await eventually(() => step('waiting')).toEqual(['refundCard']);
  await page.getByRole('button', { name: 'Approve' }).click();
  await eventually(() => step('in_doubt')).toEqual(['refundCard']);
  await eventually(() => page.getByRole('article').innerText()).toContain('{"order":"lost","amount":5}');
  const outputs = page.getByRole('textbox', { name: 'Outputs' });
  await outputs.fill('{"refund": 12345678901234567890}');
  await page.getByRole('button', { name: 'It succeeded' }).press('Enter');
  await page.getByText('cannot be held exactly').waitFor();
  await outputs.fill('{"refund": "R-found"}');
  await page.getByRole('button', { name: 'It succeeded' }).press('Enter');
  await page.getByText('Ended as reached').waitFor();
  expect(await step('succeeded')).toHaveLength(4);
  expect(await page.getByRole('region', { name: 'Outputs' }).innerText()).toContain('"R-found"');
  expect(refunds()).toHaveLength(1);
});

test('the list is filtered, and leads to the blockers', async () => {
  const { page, start, call, until } = await openPage();
  await start('order-1');
  await call('/pursuits', { id: 'order-2', inputs: {} });
  await until('order-2', 'unresolvable');
  await start('trial');
  await page.getByRole('link', { name: 'Pursuits' }).click();
  const ids = () => page.locator('.rows a').allTextContents();
  await eventually(ids).toEqual(['trial', 'order-2', 'order-1']);
  await page.getByLabel('Search').fill('order');
  await eventually(ids).toEqual(['order-2', 'order-1']);
  await page.getByLabel('Status').selectOption('unresolvable');
  await eventually(ids).toEqual(['order-2']);
  await page.getByRole('link', { name: 'order-2' }).click();
  await eventually(() => page.getByRole('region', { name: 'Blockers' }).innerText()).toContain('order');
});

test('values stay text, and characters that hide or reorder text are spelled out', async () => {
  const { page, start, url } = await openPage();
  await start('one', { order: '<b id=bold>A</b>\u202e1', amount: '900' });
  await page.goto(`${url}/#/pursuits/one`);
  await eventually(() => page.getByRole('region', { name: 'Inputs' }).innerText()).toMatch(
    /"<b id=bold>A<\/b>\\u202e1"\s+amount\s+"900"/,
  );
  expect(await page.locator('#bold').count()).toBe(0);
  expect(await page.locator('body').textContent()).not.toContain('\u202e');
});

test.each([
  ['viewer', 'Your token lacks the scope "decide".'],
  ['support', 'Only these may decide: finance.'],
])('%s is told why there are no buttons', async (as, reason) => {
  const { page, start } = await openPage({ as });
  await start('one');
  await page.getByText(reason).waitFor();
  expect(await page.getByRole('article').getByRole('button').count()).toBe(0);
  expect(page.url()).not.toContain(secretOf(as));
});

test('the page says when the server has gone', async () => {
  const { page, server } = await openPage();
  server.kill('SIGKILL');
  await eventually(() => page.getByRole('alert').innerText()).toBe('The console does not answer.');
});
