// The built CLI on large journals: listing many pursuits, and verifying one long one.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createChain } from '@grail/journal';
import { medianMs, printTable, timeMs } from '../support/measure.mjs';

const BIN = path.join(import.meta.dirname, '../../packages/cli/dist/bin.js');
const PURSUITS = 10_000;
const JOURNAL_BYTES = 600e6;
const REPORT_PEAK = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'grail-bench-'));
try {
  grail('init', 'world');
  grail('run', '--config', 'world/config', '--journal', 'seed', '--id', 'seed');
  const seed = fs.readFileSync(path.join(root, 'seed/seed.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
  printTable([await listing(seed), await verifying(seed, 2_000), await verifying(seed, 1_000_000)]);
} finally {
  fs.rmSync(root, { recursive: true });
}

async function listing(seed) {
  for (let index = 0; index < PURSUITS; index++) writeJournal('many', `p${index}`, seed);
  let run;
  const ms = await medianMs(5, () => {
    run = grail('list', '--journal', 'many');
  });
  assert.equal(run.stdout.match(/ reached /g).length, PURSUITS);
  return { Command: `list, ${PURSUITS.toLocaleString('en')} pursuits`, ms, 'Peak MB': run.peakMb };
}

async function verifying([first, last], replyBytes) {
  const events = last.events.map((event) =>
    event.type === 'call.finished' ? { ...event, response: 'x'.repeat(replyBytes) } : event,
  );
  const copies = Math.ceil(JOURNAL_BYTES / JSON.stringify({ ...last, events }).length);
  writeJournal('long', 'long', [first, ...Array(copies).fill({ ...last, events })]);
  let run;
  const ms = await timeMs(() => {
    run = grail('verify', 'long', '--journal', 'long', '--output', 'json');
  });
  assert.equal(JSON.parse(run.stdout).records, copies + 1);
  const megabytes = Math.round(fs.statSync(path.join(root, 'long/long.jsonl')).size / 1e6);
  return { Command: `verify, ${megabytes} MB in ${copies.toLocaleString('en')} records`, ms, 'Peak MB': run.peakMb };
}

/** Seals a real run's records under a new id, without the flushes that would make the set-up take minutes. */
function writeJournal(directory, id, records) {
  fs.mkdirSync(path.join(root, directory), { recursive: true });
  const file = fs.openSync(path.join(root, directory, `${id}.jsonl`), 'w');
  const chain = createChain(id);
  let seq = 1;
  for (const { events, summary } of records) {
    fs.writeFileSync(file, `${chain.seal({ seq, events, summary }).text}\n`);
    seq += events.length;
  }
  fs.closeSync(file);
}

function grail(...args) {
  const options = { cwd: root, encoding: 'utf8', maxBuffer: 1e8 };
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, BIN, ...args], options);
  assert.equal(status, 0, stderr);
  return { stdout, peakMb: (Number(stderr.trim().split('\n').at(-1)) * 1024) / 1e6 };
}
