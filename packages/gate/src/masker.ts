import { isObject, type Json } from '@grail/model';

/** Returns the very value that it was given where that holds no secret. */
export type Masker = <T extends Json | undefined>(value: T) => T;

// Shorter runs of base64 or hex turn up by chance.
const SHORTEST_ENCODING = 8;
// Longer secrets are matched in pieces, as an expression has a size limit.
const PIECE_LENGTH = 256;
const SHORT_ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't', '\b': 'b', '\f': 'f' };
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

/** Replaces each secret with `[secret:NAME]`, also where it is percent-, JSON-, HTML-, base64- or hex-encoded. */
export function createMasker(secrets: Iterable<[name: string, value: string]>): Masker {
  const forms = [...secrets].flatMap(([name, value]) => formsOf(value.trim()).map((form) => ({ name, form })));
  if (forms.length === 0) return (value) => value;
  // A mask stands for itself, so that masking again leaves it alone even where the secret is "secret".
  for (const name of new Set(forms.map((known) => known.name))) forms.push({ name, form: `[secret:${name}]` });
  // Longest first, so that a secret that holds another is masked whole.
  forms.sort((a, b) => b.form.length - a.form.length);
  const expression = new RegExp(forms.map(({ form }) => `(${[...form].map(spellingsOf).join('')})`).join('|'), 'gi');
  const maskText = (text: string): string =>
    text.replace(expression, (_whole, ...groups) => `[secret:${forms[groups.findIndex(Boolean)]?.name}]`);
  return (value) => maskJson(value, maskText) as typeof value;
}

function maskJson(value: unknown, maskText: (text: string) => string): unknown {
  if (typeof value === 'string' || typeof value === 'number') {
    const masked = maskText(String(value));
    return masked === String(value) ? value : masked;
  }
  if (!Array.isArray(value) && !isObject(value)) return value;
  const entries = Object.entries(value);
  const masked = entries.map(
    ([key, item]) => [isObject(value) ? maskText(key) : key, maskJson(item, maskText)] as const,
  );
  if (masked.every(([key, item], index) => key === entries[index]?.[0] && item === entries[index]?.[1])) return value;
  return Array.isArray(value) ? masked.map(([, item]) => item) : Object.fromEntries(masked);
}

function formsOf(secret: string): string[] {
  if (secret === '') return [];
  const bytes = Buffer.from(secret);
  const base64 = [0, 1, 2].map((offset) => base64Within(bytes, offset));
  const urlSafe = base64.map((text) => text.replaceAll('+', '-').replaceAll('/', '_'));
  const encodings = [bytes.toString('base64'), ...base64, ...urlSafe, bytes.toString('hex')];
  return [...new Set([secret, ...encodings.filter(({ length }) => length >= SHORTEST_ENCODING)])].flatMap(inPieces);
}

/** The characters that the secret alone decides, when it starts `offset` bytes into a base64 group. */
function base64Within(bytes: Buffer, offset: number): string {
  const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64');
  return encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
}

function inPieces(form: string): string[] {
  const characters = [...form];
  const count = Math.ceil(characters.length / PIECE_LENGTH);
  const edge = (index: number): number => Math.floor((index * characters.length) / count);
  return Array.from({ length: count }, (_, index) => characters.slice(edge(index), edge(index + 1)).join(''));
}

function spellingsOf(character: string): string {
  if (/[a-z0-9]/i.test(character)) return character;
  const code = character.codePointAt(0) ?? 0;
  const backslash = plainOrPercent('\\');
  const itself = plainOrPercent(character);
  const shortEscape = SHORT_ESCAPES[character] ?? itself;
  const spellings = [
    unitsOf(character)
      .map((unit) => `${backslash}{1,4}u${unit}`)
      .join(''),
    `&(?:#0*${code}|#x0*${code.toString(16)}${ENTITIES[character] ? `|${ENTITIES[character]}` : ''});`,
    character === '\\' ? `${backslash}{1,4}` : `${backslash}{1,7}${shortEscape}|${itself}`,
    ...(character === ' ' ? [plainOrPercent('+')] : []),
  ];
  return `(?:${spellings.join('|')})`;
}

function plainOrPercent(character: string): string {
  const percent = [...Buffer.from(character)].map((byte) => `%(?:25){0,2}${byte.toString(16).padStart(2, '0')}`);
  return `(?:${percent.join('')}|\\u${unitsOf(character).join('\\u')})`;
}

function unitsOf(character: string): string[] {
  return character.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'));
}
