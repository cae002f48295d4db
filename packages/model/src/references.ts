import { getOwn, type Json, type JsonObject, setOwn } from './json.js';

/** A `$…` value in a step's inputs. `text` is the reference as written. */
export type Reference = { text: string } & (
  | { kind: 'input'; key: string }
  /** Without `action`, the output comes from whichever step is latest. */
  | { kind: 'output'; name: string; action?: string }
  | { kind: 'malformed' }
);

export const REFERENCE_FORMS: string = '$inputs.KEY, $outputs.latest.NAME or $outputs.ACTION.latest.NAME';

/** Every reference in a step's inputs, in the order written. */
export function referencesIn(inputs: JsonObject | undefined): Reference[] {
  const references: Reference[] = [];
  resolveInputs(inputs, (reference) => {
    references.push(reference);
    return null;
  });
  return references;
}

/** Replaces each reference with its value. What `lookUp` returns is data, and is never read as a reference. */
export function resolveInputs(inputs: JsonObject | undefined, lookUp: (reference: Reference) => Json): JsonObject {
  const resolved: JsonObject = {};
  for (const [name, value] of Object.entries(inputs ?? {})) {
    setOwn(resolved, name, typeof value === 'string' && value.startsWith('$') ? lookUp(parseReference(value)) : value);
  }
  return resolved;
}

/** The value that `$inputs.KEY` names. */
export function readInput(inputs: JsonObject, key: string): Json | undefined {
  return getOwn(inputs, key);
}

function parseReference(text: string): Reference {
  const key = /^\$inputs\.(.+)$/s.exec(text)?.[1];
  if (key !== undefined) return { text, kind: 'input', key };
  const [, action, name] = /^\$outputs\.(?:([^.]+)\.)?latest\.([^.]+)$/.exec(text) ?? [];
  if (name !== undefined) return { text, kind: 'output', name, action };
  return { text, kind: 'malformed' };
}
