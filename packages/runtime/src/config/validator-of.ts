import type { Binding, Validator } from '@grail/model';
import loadAjv from './load-ajv.cjs';

const compiled = new WeakMap<Binding, Validator>();

/** The binding's own validator, or else its schema, compiled once. */
export function validatorOf(binding: Binding): Validator {
  if (binding.validate) return binding.validate;
  let validate = compiled.get(binding);
  if (validate === undefined) {
    const Ajv = loadAjv();
    const ajv = new Ajv({ allErrors: true, verbose: true, ownProperties: true, strict: false, logger: false });
    validate = ajv.compile(binding.schema) as Validator;
    compiled.set(binding, validate);
  }
  return validate;
}
