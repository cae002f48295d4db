export const MASK: string = '[masked]';

const EXCERPT_LENGTH = 300;
const CREDENTIAL_WORDS =
  /authorization|cookie|secret|passw(or)?d|credential|(api|access|private)[-_]?key|token($|[-_](?!url|uri|endpoint))/i;

/** The start of a text, short enough to quote in a message. */
export function excerpt(text: string): string {
  const trimmed = text.trim();
  return trimmed.length <= EXCERPT_LENGTH ? trimmed : `${trimmed.slice(0, EXCERPT_LENGTH)}…`;
}

/** Whether a header or variable is named like something that must not be recorded. */
export function isCredentialName(name: string): boolean {
  return CREDENTIAL_WORDS.test(name);
}
