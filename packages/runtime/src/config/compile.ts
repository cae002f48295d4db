import { type Binding, type JsonSchema, messageOf, type Validator } from '@grail/model';
import loadAjv from './load-ajv.cjs';
import type { Problem } from './problems.js';

type Ajv = InstanceType<ReturnType<typeof loadAjv>['Ajv']>;

const byObject = new WeakMap<JsonSchema, Validator>();
// A replayed journal brings new objects for the same few schemas.
const byText = new Map<string, Validator>();
const instances = new Map<boolean, Ajv>();

/** Compiles a schema once. A user's is compiled strictly, since a misspelt keyword would make a test pass everything. */
export function compileSchema(schema: JsonSchema, isStrict = true): Validator {
  let validate = byObject.get(schema);
  if (validate === undefined) {
    const text = JSON.stringify([isStrict, schema]);
    validate = byText.get(text) ?? (ajvFor(isStrict).compile(schema) as Validator);
    byText.set(text, validate);
    byObject.set(schema, validate);
  }
  return validate;
}

export function validatorOf(binding: Binding): Validator {
  return binding.validate ?? compileSchema(binding.schema, false);
}

export function* checkSchema(schema: JsonSchema | undefined, pointer: string): Generator<Problem> {
  try {
    if (schema) compileSchema(schema);
  } catch (error) {
    yield { pointer, message: `is not a usable JSON Schema: ${messageOf(error).replace('strict mode: ', '')}` };
  }
}

function ajvFor(isStrict: boolean): Ajv {
  const shared = { allErrors: true, verbose: true, ownProperties: true, addUsedSchema: false, logger: false } as const;
  const { Ajv, formats } = loadAjv();
  const ajv = instances.get(isStrict) ?? new Ajv({ ...shared, formats, strict: false, strictSchema: isStrict });
  instances.set(isStrict, ajv);
  return ajv;
}
