import { getOwn, isObject, type Json, type JsonObject, MASK, setOwn } from '@grail/model';
import type { Call } from './call.js';
import type { Reading } from './read-answer.js';
import { secretMask } from './values.js';
import type { Vault } from './vault.js';

/** Moves a reply's secret outputs into the vault, and masks every secret in what is left to record. */
export function conceal(reading: Reading, call: Call, vault: Vault): Reading {
  const isSecret = (name: string): boolean => getOwn(call.config.outputs, name)?.secret === true;
  const entries = Object.entries(reading.outputs ?? {});
  const isLogin = holdsSecrets(call);
  if (isLogin && reading.answer === 'succeeded') {
    vault.keep(call.subject.affordance, Object.fromEntries(entries.filter(([name]) => isSecret(name))));
  }

  const outputs: JsonObject = {};
  let { missing } = reading;
  for (const [name, value] of entries) {
    const shown = isSecret(name) ? secretMask(name) : vault.mask(value);
    setOwn(outputs, name, shown);
    // A mask must never be sent on as if it were the value.
    if (shown !== value && !isSecret(name))
      missing = { ...missing, [name]: 'it holds a secret, which is not recorded' };
  }
  return {
    answer: reading.answer,
    response: vault.mask(isLogin ? withheld(reading.response) : reading.response),
    outputs: reading.outputs && outputs,
    missing,
    error: vault.mask(reading.error),
  };
}

export function holdsSecrets({ config, isHandler }: Call): boolean {
  return !isHandler && Object.values(config.outputs ?? {}).some(({ secret }) => secret);
}

/** A login's reply may hold credentials that no extractor names, so only its status codes are kept. */
function withheld(response: Json | undefined): Json {
  const fields = Object.entries(isObject(response) ? response : {});
  return Object.fromEntries(fields.map(([name, value]) => [name, isCode(name, value) ? value : MASK]));
}

function isCode(name: string, value: Json): boolean {
  return value === null || (typeof value === 'number' && (name === 'status' || name === 'exitCode'));
}
