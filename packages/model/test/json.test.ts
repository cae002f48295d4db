import { didYouMean, parseReply, toJson } from '@grail/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test('a JSON value is copied as it would come back from a file', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(toJson(value)).toEqual(JSON.parse(JSON.stringify(value)));
    }),
  );
});

test('an integer in a reply is never rounded, and text around it is untouched', () => {
  fc.assert(
    fc.property(fc.bigInt(), fc.string(), (integer, text) => {
      const note = `${text}\\"12345678901234567890`;
      const expected = Number.isSafeInteger(Number(integer)) ? Number(integer) : String(integer);
      expect(parseReply(`[${JSON.stringify(note)}, {"id": ${integer}}, 1.5e300]`)).toEqual([
        note,
        { id: expected },
        1.5e300,
      ]);
    }),
  );
});

test('a reply may nest 200 levels and no more', () => {
  const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);
  expect(parseReply(nested(200))).toHaveLength(1);
  expect(() => parseReply(nested(100_000))).toThrow('limit of 200 levels');
});

test('a suggestion is the closest name, and only a close one', () => {
  expect(didYouMean('precondtions', ['effects', 'preconditions'])).toBe(' Did you mean "preconditions"?');
  expect(didYouMean('shipped', ['effects', 'preconditions'])).toBe('');
});
