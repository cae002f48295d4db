import { createMasker } from '@grail/gate';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const SEEDED = { seed: 1, numRuns: 60 };
const MASK = '[secret:KEY]';
const units = fc.constantFrom(...'aZ09 +/=&%"\'\\<>\n\t.*$é漢😀');
const secrets = fc.string({ unit: units, minLength: 6, maxLength: 30 }).map((text) => `q${text}Q`);
const maskerOf = (secret) => createMasker([['KEY', secret]]);
const inJson = (text) => JSON.stringify(text).slice(1, -1);
const encoded = (encoding) => (text) => Buffer.from(text).toString(encoding);

const ENCODINGS = {
  plain: (text) => text,
  url: encodeURIComponent,
  'url twice': (text) => encodeURIComponent(encodeURIComponent(text)),
  form: (text) => new URLSearchParams({ k: text }).toString().slice(2),
  json: inJson,
  'json twice': (text) => inJson(inJson(text)),
  'ASCII json': (text) =>
    inJson(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  'json in a url': (text) => encodeURIComponent(inJson(text)),
  'form in a url': (text) => encodeURIComponent(ENCODINGS.form(text)),
  html: (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`),
  base64: encoded('base64'),
  hex: encoded('hex'),
};

test.each(Object.entries(ENCODINGS))('a secret is masked as %s', (_name, encode) => {
  const property = fc.property(secrets, (secret) => {
    expect(maskerOf(secret)(`(${encode(secret)})`)).toBe(`(${MASK})`);
  });
  fc.assert(property, SEEDED);
});

test.each(['base64', 'base64url'])('a secret is masked at any offset within %s', (encoding) => {
  const property = fc.property(secrets, fc.nat(5), (secret, offset) => {
    const masked = maskerOf(secret)(encoded(encoding)('u'.repeat(offset) + secret));
    expect(masked.replace(MASK, '').length).toBeLessThanOrEqual(Math.ceil((offset * 4) / 3) + 4);
  });
  fc.assert(property, SEEDED);
});

test('a secret is masked in keys, in numbers and within a longer secret', () => {
  const mask = createMasker([
    ['PIN', '480155'],
    ['KEY', '480155-and-more'],
  ]);
  expect(mask({ 480155: [480155, '480155-and-more'] })).toEqual({ '[secret:PIN]': ['[secret:PIN]', MASK] });
});

test('a secret as long as a private key is masked whole', () => {
  const [secret] = fc.sample(fc.base64String({ minLength: 3200, maxLength: 3200 }), SEEDED);
  expect(maskerOf(secret)(secret).replaceAll(MASK, '')).toBe('');
});

test('masking twice changes nothing more', () => {
  const mask = maskerOf('secret');
  expect(mask(mask('a secret'))).toBe(`a ${MASK}`);
});

test('a value without a secret is returned as it is', () => {
  const mask = maskerOf('never-in-the-sample');
  fc.assert(
    fc.property(fc.jsonValue(), (value) => Object.is(mask(value), value)),
    SEEDED,
  );
});
