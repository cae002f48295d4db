import type { Json } from './json.js';
import { LIMITS } from './limits.js';
import { nestingError } from './to-json.js';

/** Parses a capability's JSON. An integer beyond 2^53 is kept as a string of its digits, never rounded. */
export function parseReply(text: string): Json {
  const value: Json = JSON.parse(text);
  return hasHugeNumber(value, 1) ? JSON.parse(quoteUnsafeNumbers(text)) : value;
}

/** Whether a JSON number, as written, is an integer that a double would round or a number that it cannot hold. */
export function isUnsafeNumber(literal: string): boolean {
  const number = Number(literal);
  return /^-?\d+(\.0+)?$/.test(literal) ? !Number.isSafeInteger(number) : !Number.isFinite(number);
}

/** Visits everything, because this walk also enforces the nesting limit. */
function hasHugeNumber(value: Json, depth: number): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null) return false;
  if (depth > LIMITS.jsonDepth) throw nestingError();
  let found = false;
  for (const item of Array.isArray(value) ? value : Object.values(value))
    found = hasHugeNumber(item, depth + 1) || found;
  return found;
}

// Node 20 gives a reviver no source text, so the digits are quoted before parsing.
function quoteUnsafeNumbers(validJson: string): string {
  let inString = false;
  return validJson.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inString = !inString;
    else if (!inString && isUnsafeNumber(token)) return `"${token}"`;
    return token;
  });
}
