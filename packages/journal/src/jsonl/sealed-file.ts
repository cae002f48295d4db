import fs from 'node:fs';
import { checkVersion, FORMAT_VERSION } from '../record.js';
import { damaged } from '../refusals.js';
import { isSealed, seal } from '../seal.js';

/** The text of a file that holds one value: a post or a tombstone. */
export function sealValue(id: string, value: object): string {
  return `${seal(id, `{"v":${FORMAT_VERSION},"value":${JSON.stringify(value)}`).text}\n`;
}

export function readValue<Value>(id: string, file: string): Value | undefined {
  // Absence is the usual case, and asking first is far cheaper than a thrown error.
  if (!fs.statSync(file, { throwIfNoEntry: false })) return undefined;
  const text = fs.readFileSync(file, 'utf8').trim();
  const bytes = Buffer.from(text);
  checkVersion(bytes, file);
  if (!isSealed(id, bytes)) throw damaged(file, 'the file does not match its hash');
  return JSON.parse(text).value;
}
