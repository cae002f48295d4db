import {
  type Binding,
  goalSchema,
  inputsSchema,
  type JsonSchema,
  policySchema,
  registrySchema,
  worldstateSchema,
} from '@grail/model';
import { withBuiltIns } from './bindings.js';

/** The schema of each document by name. The registry's includes each protocol's own fields, so editors complete them. */
export function editorSchemas(extra?: readonly Binding[]): Record<string, JsonSchema> {
  const definitions = registrySchema.definitions as Record<string, JsonSchema>;
  const shared = definitions.binding?.properties as object;
  const bindings = [...withBuiltIns(extra).values()];
  const binding = {
    ...definitions.binding,
    properties: { ...shared, protocol: { type: 'string', examples: bindings.map(({ protocol }) => protocol) } },
    allOf: bindings.map(({ protocol, schema }) => ({
      if: { required: ['protocol'], properties: { protocol: { const: protocol } } },
      // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
      then: { ...schema, properties: { ...shared, ...(schema.properties as object) } },
    })),
  };
  const registry = { ...registrySchema, definitions: { ...definitions, binding } };
  return { goal: goalSchema, inputs: inputsSchema, policy: policySchema, registry, worldstate: worldstateSchema };
}
