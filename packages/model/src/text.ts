const EXCERPT_LENGTH = 300;
const CREDENTIAL_WORDS =
  /authorization|cookie|secret|passw(or)?d|credential|(api|access|private)[-_]?key|token($|[-_](?!url|uri|endpoint))/i;

/** The start of a text, short enough to quote in a message. */
export function excerpt(text: string): string {
  const trimmed = text.trim();
  if (trimmed.length <= EXCERPT_LENGTH) return trimmed;
  // Cutting between words never leaves half of a credential that masking would miss.
  return `${trimmed.slice(0, EXCERPT_LENGTH).replace(/[^\s"',;<>]*$/, '')}…`;
}

/** Whether a header or variable is named like something that must not be recorded. */
export function isCredentialName(name: string): boolean {
  return CREDENTIAL_WORDS.test(name);
}
