import { readAt } from './files.js';

const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 0x0a;
const RETURN = 0x0d;
const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

export interface Line {
  /** Without the line ending, or a byte order mark. */
  bytes: Buffer;
  /** The offset at which the next line starts. */
  end: number;
  isTerminated: boolean;
}

/** The lines in a file's first `size` bytes, holding one at a time. */
export function* linesOf(fd: number, size: number): Generator<Line> {
  let pieces: Buffer[] = [];
  let position = 0;
  while (position < size) {
    const chunk = readAt(fd, position, Math.min(CHUNK_BYTES, size - position));
    if (chunk.length === 0) break;
    let start = position === 0 && BYTE_ORDER_MARK.equals(chunk.subarray(0, 3)) ? 3 : 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const piece = chunk.subarray(start, end);
      const bytes = pieces.length === 0 ? piece : Buffer.concat([...pieces, piece]);
      pieces = [];
      start = end + 1;
      yield {
        bytes: bytes.at(-1) === RETURN ? bytes.subarray(0, -1) : bytes,
        end: position + start,
        isTerminated: true,
      };
    }
    if (start < chunk.length) pieces.push(chunk.subarray(start));
    position += chunk.length;
  }
  if (pieces.length > 0) yield { bytes: Buffer.concat(pieces), end: position, isTerminated: false };
}
