import { GrailError } from '@grail/model';

const WELL_FORMED = /^postgres(ql)?:\/\/[^/?#]*([/?][^@#]*)?$/i;

/** A bare "/", "?" or "#" would cut a password short, and its pieces would be taken for a host or a database. */
export function checkUrl(url: string): void {
  // A socket is named in the query, which leaves the host empty.
  if (WELL_FORMED.test(url) && URL.canParse(url.replace('@/', '@localhost/'))) return;
  throw new GrailError(
    'INVALID_ARGUMENT',
    'The journal URL is not valid. Expected postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any "/", "?", "#" or "@" inside a part written as %2F, %3F, %23 or %40.',
  );
}
