import { layersOf } from '@grail/gate';
import { type Authority, getOwn, namedTarget } from '@grail/model';
import type { Host } from '../host.js';

/** The values of variables, to be pinned in the journal. One that the policy does not grant is not even read. */
export function readVariables(
  { env, protocols }: Host,
  names: Iterable<string>,
  authority: Authority = {},
): Record<string, string> | undefined {
  const values = [...names].flatMap((name) => {
    const rulebook = protocols.rulebookFor(layersOf(authority));
    const isGranted = rulebook.allows(namedTarget('env', name)) && !rulebook.denies(namedTarget('env', name));
    const value = isGranted ? getOwn(env, name) : undefined;
    return value === undefined ? [] : [[name, value]];
  });
  return values.length > 0 ? Object.fromEntries(values) : undefined;
}
