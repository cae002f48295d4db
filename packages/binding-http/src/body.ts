import { MIMEType } from 'node:util';
import { isObject, type Json, outputLimitMessage, parseReply } from '@grail/model';
import type { Head } from './exchange.js';

const JSON_TYPE = /application\/json|\+json\b/i;
// Other names are not compression: servers also send `identity`, `none` and even `utf-8`.
const UNREADABLE_CODING = /^(zstd|dc[bz]|(x-)?compress)$/;

/** Throws where the bytes cannot be unpacked, or are in a character set that is not known. */
export async function bodyText({ headers }: Head, bytes: Buffer, maxBytes: number): Promise<string> {
  if (bytes.length === 0) return '';
  const type = headers['content-type'] ?? '';
  const charset = /charset/i.test(type) ? new MIMEType(type).params.get('charset') : null;
  const codings = headers['content-encoding']?.toLowerCase().match(/[^\s,]+/g) ?? [];
  let plain = bytes;
  for (const coding of codings.reverse()) plain = await unpack(coding, plain, maxBytes);
  // Node's own decoder reads windows-1252 as Latin-1, and ignores what a byte-order mark says.
  const { legacyHookDecode } = await import('@exodus/bytes/encoding.js');
  return legacyHookDecode(plain, charset ?? 'utf-8');
}

/** A body that is not what it claims to be is kept as text. */
export function parseBody(text: string, isJson: boolean): Json {
  if (text === '') return null;
  try {
    return isJson ? parseReply(text) : text;
  } catch (error) {
    if (error instanceof SyntaxError) return text;
    throw error;
  }
}

export function claimsJson({ headers }: Head): boolean {
  return JSON_TYPE.test(headers['content-type'] ?? '');
}

async function unpack(encoding: string, bytes: Buffer, maxOutputLength: number): Promise<Buffer> {
  const zlib = await import('node:zlib');
  try {
    if (encoding === 'br') return zlib.brotliDecompressSync(bytes, { maxOutputLength });
    if (/gzip|deflate/.test(encoding)) return zlib.unzipSync(bytes, { maxOutputLength });
    if (UNREADABLE_CODING.test(encoding)) throw new Error(`the content encoding ${encoding} is not supported`);
    return bytes;
  } catch (error) {
    const isTooLarge = isObject(error) && error.code === 'ERR_BUFFER_TOO_LARGE';
    throw isTooLarge ? new Error(outputLimitMessage(maxOutputLength)) : error;
  }
}
