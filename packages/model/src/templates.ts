import { isObject } from './json.js';
import { type Reference, referencesIn } from './references.js';
import type { Affordance, BindingConfig } from './world.js';

const VARIABLE = /\{\$env\.([A-Za-z_]\w*)\}(\/?)/g;

/** What a step, or its undo, is made of. */
export type CallDefinition = Pick<Affordance, 'inputs' | 'binding'>;

/** Fills each `{$env.NAME}` in a binding's `url` and `args`, and in those of its `recover`. */
export function fillVariables(config: BindingConfig, lookUp: (name: string) => string): BindingConfig {
  const fill = (text: unknown): unknown =>
    typeof text === 'string' && text.includes('{$env.')
      ? // A base URL is often set with a slash at its end.
        text.replace(
          VARIABLE,
          (_whole, name: string, slash: string) => lookUp(name).replace(/\/$/, slash ? '' : '/') + slash,
        )
      : text;
  const { url, args, recover } = config;
  if (url === undefined && args === undefined && !isObject(recover)) return config;
  return {
    ...config,
    ...(url !== undefined && { url: fill(url) }),
    ...(Array.isArray(args) && { args: args.map(fill) }),
    ...(isObject(recover) && { recover: fillVariables(recover, lookUp) }),
  };
}

/** Every reference of a call: those in its inputs, and the variables in its binding. */
export function referencesOf({ inputs, binding }: CallDefinition): Reference[] {
  const references = referencesIn(inputs);
  if (binding === undefined || binding.enabled === false) return references;
  fillVariables(binding, (name) => {
    references.push({ text: `$env.${name}`, kind: 'env', name });
    return '';
  });
  return references;
}
