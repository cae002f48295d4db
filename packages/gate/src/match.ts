import type { Target } from '@grail/model';
import type { Rule } from './rule.js';

/** Stands in, while planning, for a value that only a running step will give. It is legal in a host, path or argument. */
export const UNKNOWN_VALUE: string = 'grail-unknown-value';

// A server or program may resolve a parent segment that our own parser left alone.
const PARENT_SEGMENT = /(^|[/\\=]|%(25)*(2f|5c))(\.|%(25)*2e){2}($|[/\\;]|%(25)*(2f|5c|3b|00))/i;

/** Granting is strict: every part must match, and a wildcard never covers a way out of its directory. */
export function grants(
  { scheme, parts: patterns }: Rule,
  { scheme: wanted, parts }: Target,
  isPreview = false,
): boolean {
  const isOpen = patterns.at(-1) === '**';
  const fixed = isOpen ? patterns.length - 1 : patterns.length;
  if (scheme !== wanted || (isOpen ? parts.length < fixed : parts.length !== fixed)) return false;
  for (let index = 0; index < fixed; index++) {
    const [pattern = '', part = ''] = [patterns[index], parts[index]];
    if (pattern === part || pattern === '*') continue;
    if (isPreview && couldMatch(pattern, part)) continue;
    if (!matchesGlob(pattern, part) || PARENT_SEGMENT.test(part)) return false;
  }
  return true;
}

/** Restricting is generous: another spelling, another case or further arguments do not escape the rule. */
export function restricts({ scheme, parts: patterns }: Rule, target: Target): boolean {
  if (scheme !== target.scheme) return false;
  // A call that does not say what it touches may touch anything of its protocol.
  if (target.parts.length === 0) return true;
  const matches = (parts: string[]): boolean =>
    patterns.every((pattern, index) => {
      const part = parts[index];
      return pattern === '**' || (part !== undefined && matchesGlob(fold(pattern), fold(part)));
    });
  return matches(target.parts) || (target.aliases ?? []).some(matches);
}

function fold(text: string): string {
  return text.normalize().toLowerCase();
}

function couldMatch(pattern: string, part: string): boolean {
  const unknownAt = part.indexOf(UNKNOWN_VALUE);
  if (unknownAt < 0) return false;
  const known = part.slice(0, unknownAt);
  const [literal = ''] = pattern.split('*', 1);
  return literal.startsWith(known) || (literal !== pattern && known.startsWith(literal));
}

function matchesGlob(pattern: string, text: string): boolean {
  if (!pattern.includes('*')) return pattern === text;
  const pieces = pattern.split('*');
  const [first = '', last = ''] = [pieces.shift(), pieces.pop()];
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let from = first.length;
  for (const piece of pieces) {
    from = text.indexOf(piece, from);
    if (from < 0) return false;
    from += piece.length;
  }
  return from <= text.length - last.length;
}
