/** Words joined so that a POSIX shell reads them back unchanged. */
export function commandLine(...words: string[]): string {
  return words.map(quote).join(' ');
}

/** A journal's name as it may be shown. A URL can hold a password in either of two places. */
export function withoutPassword(journal: string): string {
  return journal
    .replace(/^([a-z][\w+.-]*:\/\/[^:/]*):.*@/is, '$1@')
    .replace(/(?<=:\/\/.*[?&])\w*password=[^&]*&?/gi, '');
}

function quote(word: string): string {
  return /^[\w./:@%+=,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
