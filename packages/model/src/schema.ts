export type JsonSchema = { readonly [keyword: string]: unknown };

/** One finding of a validator, in ajv's verbose form. */
export interface SchemaError {
  keyword: string;
  instancePath: string;
  schemaPath: string;
  params: Record<string, unknown>;
  message?: string;
  parentSchema?: JsonSchema;
  data?: unknown;
}

export interface Validator {
  (value: unknown): boolean;
  errors?: SchemaError[] | null;
}
