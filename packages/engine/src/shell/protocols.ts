import {
  type Affordance,
  activeBinding,
  type Binding,
  type BindingConfig,
  type Cause,
  GrailError,
  type Registry,
  setOwn,
} from '@grail/model';

/** The bindings that the engine was handed, and what they say about a world before any call. */
export class Protocols {
  readonly #bindings: ReadonlyMap<string | undefined, Binding>;
  readonly #plannable = new WeakMap<Registry, Registry>();

  constructor(bindings: ReadonlyMap<string, Binding>) {
    this.#bindings = bindings;
  }

  bindingFor({ protocol }: BindingConfig): Binding {
    const binding = this.#bindings.get(protocol);
    if (binding === undefined) throw new GrailError('INVALID_CONFIG', `Unsupported binding protocol: ${protocol}`);
    return binding;
  }

  isReadOnly(affordance: Affordance): boolean {
    const config = activeBinding(affordance);
    return affordance.readOnly ?? (config && this.#bindings.get(config.protocol)?.traits?.(config).readOnly) ?? false;
  }

  /** The registry with each protocol's default for `readOnly` spelt out, as the planner knows no protocol. */
  plannable(registry: Registry): Registry {
    let result = this.#plannable.get(registry);
    if (result === undefined) {
      result = {};
      for (const [key, affordance] of Object.entries(registry)) {
        setOwn(result, key, this.isReadOnly(affordance) ? { ...affordance, readOnly: true } : affordance);
      }
      this.#plannable.set(registry, result);
    }
    return result;
  }

  findMistake(affordance: Affordance): Cause | undefined {
    const config = activeBinding(affordance);
    const message =
      config && this.#bindings.get(config.protocol)?.check?.(config, Object.keys(affordance.inputs ?? {}));
    return message === undefined ? undefined : { kind: 'invalid-call', message };
  }
}
