import { getOwn, isObject, type Json, type JsonSchema, LIMITS } from '@grail/model';

/** `unsure`: a value that the test names is missing or of another type. Each caller takes that the safe way. */
export type TestResult = 'match' | 'no-match' | 'unsure';

const KEYWORDS_BY_TYPE = {
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
  string: ['pattern', 'minLength', 'maxLength'],
  array: ['items', 'contains', 'minItems', 'maxItems'],
  object: ['properties', 'required'],
};

/** JSON Schema alone would pass `{minimum: 50}` for a missing amount, and fail `{type: "number"}` for "9000". */
export function runTest(schema: JsonSchema, value: Json, validate: (value: Json) => boolean): TestResult {
  if (!fits(schema, value, schema, 0)) return 'unsure';
  return validate(value) ? 'match' : 'no-match';
}

function fits(schema: unknown, value: unknown, root: JsonSchema, depth: number): boolean {
  if (value === undefined || depth > LIMITS.jsonDepth) return false;
  if (!isObject(schema)) return true;
  const inner = (part: unknown, item: unknown): boolean => fits(part, item, root, depth + 1);
  const types = typesOf(schema);
  if (types.length > 0 && !types.some((type) => isOfType(value, type))) return false;
  if ([schema.const, schema.enum].flat().some((choice) => differsOnlyInForm(choice, value))) return false;

  if (isObject(value)) {
    const required = Array.isArray(schema.required) ? schema.required : [];
    if (!required.every((name) => Object.hasOwn(value, name))) return false;
    const names = new Set([...Object.keys(value), ...Object.keys(schema.properties ?? {})]);
    const isFit = (name: string): boolean => schemasOf(name, schema).every((part) => inner(part, getOwn(value, name)));
    if (![...names].every(isFit)) return false;
  }
  if (Array.isArray(value) && !value.every((item) => inner(schema.items, item) && inner(schema.contains, item)))
    return false;

  const positions = [schema.prefixItems, schema.items].find(Array.isArray) ?? [];
  if (Array.isArray(value) && !positions.every((part, index) => inner(part, value[index]))) return false;

  const referred = typeof schema.$ref === 'string' && follow(schema.$ref, root);
  if (referred === undefined) return false;
  const branches = [
    schema.allOf,
    schema.anyOf,
    schema.oneOf,
    schema.not,
    schema.if,
    schema.then,
    schema.else,
    referred,
  ];
  return branches.flat().every((branch) => inner(branch, value));
}

function schemasOf(
  name: string,
  { properties, patternProperties, additionalProperties }: Record<string, unknown>,
): unknown[] {
  const patterned = Object.entries(patternProperties ?? {}).filter(([pattern]) => new RegExp(pattern, 'u').test(name));
  const own = isObject(properties) && Object.hasOwn(properties, name) ? [properties[name]] : [];
  const parts = [...own, ...patterned.map(([, part]) => part)];
  return parts.length > 0 ? parts : [additionalProperties];
}

/** Undefined for any reference but a pointer into the schema itself. */
function follow(reference: string, root: JsonSchema): unknown {
  const [start, ...keys] = reference.split('/');
  const step = (found: unknown, key: string): unknown =>
    getOwn(Object(found), decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~'));
  return start === '#' ? keys.reduce(step, root) : undefined;
}

/** The types that a schema states or, failing that, implies. */
function typesOf(schema: Record<string, unknown>): unknown[] {
  if (schema.type !== undefined) return [schema.type].flat();
  const choices = 'const' in schema ? [schema.const] : schema.enum;
  if (Array.isArray(choices)) return choices.map(typeOf);
  return Object.entries(KEYWORDS_BY_TYPE).flatMap(([type, keywords]) =>
    keywords.some((word) => word in schema) ? type : [],
  );
}

/** An accented letter can be one character or two, and looks the same either way. */
function differsOnlyInForm(a: unknown, b: unknown): boolean {
  return typeof a === 'string' && typeof b === 'string' && a !== b && a.normalize() === b.normalize();
}

function isOfType(value: unknown, type: unknown): boolean {
  return type === 'integer' ? Number.isInteger(value) : type === typeOf(value);
}

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}
