import { MIMEType } from 'node:util';
import { isObject, type Json, outputLimitMessage, parseReply } from '@grail/model';
import type { Head } from './exchange.js';

const JSON_TYPE = /application\/json|\+json\b/i;

/** Throws where the bytes cannot be unpacked, or are in a character set that is not known. */
export async function bodyText({ headers }: Head, bytes: Buffer, maxBytes: number): Promise<string> {
  if (bytes.length === 0) return '';
  const encoding = headers['content-encoding']?.toLowerCase();
  const type = headers['content-type'] ?? '';
  const charset = /charset/i.test(type) ? new MIMEType(type).params.get('charset') : null;
  const plain = encoding === undefined ? bytes : await unpack(encoding, bytes, maxBytes);
  return new TextDecoder(charset ?? 'utf-8').decode(plain);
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
    return /gzip|deflate/.test(encoding) ? zlib.unzipSync(bytes, { maxOutputLength }) : bytes;
  } catch (error) {
    const isTooLarge = isObject(error) && error.code === 'ERR_BUFFER_TOO_LARGE';
    throw isTooLarge ? new Error(outputLimitMessage(maxOutputLength)) : error;
  }
}
