import { namedTarget } from '@grail/model';
import type { Rulebook } from './rulebook.js';

type Environment = Record<string, string | undefined>;

/** What programs need in order to run at all, and the marks by which Grail finds a call's processes. */
const BASE =
  /^(PATH|HOME|USER|LOGNAME|SHELL|TERM|TZ|LANG|LANGUAGE|LC_\w+|TMPDIR|TEMP|TMP|SYSTEMROOT|COMSPEC|PATHEXT|GRAIL_CALL_\w+)$/i;
const GRAILS_OWN = /^(GRAIL_\w*TOKENS?|TEMPORAL_API_KEY|TEMPORAL_TLS_CLIENT_\w+)$/;

/** `borrowed` are variables that other programs know too, and from which Grail takes a credential. */
export function childEnvironment(
  parent: Readonly<Environment>,
  rulebook: Rulebook,
  borrowed: readonly string[] = [],
): Environment {
  const isPassed = ([name, value = '']: [string, string | undefined]): boolean => {
    if (GRAILS_OWN.test(name) || (name === 'GRAIL_JOURNAL' && value.includes('://'))) return false;
    if (borrowed.includes(name) && !rulebook.hasAllowList) return false;
    if (rulebook.isEmpty) return true;
    if (rulebook.denies(namedTarget('env', name)) || rulebook.denies(namedTarget('secret', name))) return false;
    return !rulebook.hasAllowList || BASE.test(name) || rulebook.allows(namedTarget('env', name));
  };
  return Object.fromEntries(Object.entries(parent).filter(isPassed));
}
