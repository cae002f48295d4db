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
  readonly baseDir: string;
  readonly #bindings: ReadonlyMap<string | undefined, Binding>;
  readonly #plannable = new WeakMap<Registry, Registry>();
  readonly #requirements = new WeakMap<Registry, Map<string, Binding>>();

  constructor(bindings: ReadonlyMap<string, Binding>, baseDir: string) {
    this.baseDir = baseDir;
    this.#bindings = bindings;
  }

  bindingFor({ protocol }: BindingConfig): Binding {
    const binding = this.#bindings.get(protocol);
    if (binding === undefined) throw new GrailError('LACKING', `Unsupported binding protocol: ${protocol}`);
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

  /** What this process lacks for a call. */
  lackedFor(config: BindingConfig): string[] {
    const binding = this.bindingFor(config);
    return binding.requirements?.(config).filter((required) => binding.lacks?.(required, this.baseDir)) ?? [];
  }

  /** What this process lacks for any call in a world; undefined where it has everything. */
  lackedIn(registry: Registry): string[] | undefined {
    let requirements = this.#requirements.get(registry);
    if (requirements === undefined) {
      requirements = new Map();
      for (const config of Object.values(registry).map(activeBinding)) {
        const binding = config && this.#bindings.get(config.protocol);
        if (binding) for (const required of binding.requirements?.(config) ?? []) requirements.set(required, binding);
      }
      this.#requirements.set(registry, requirements);
    }
    const lacked = [...requirements].filter(([required, binding]) => binding.lacks?.(required, this.baseDir));
    return lacked.length > 0 ? lacked.map(([required]) => required) : undefined;
  }

  findMistake(affordance: Affordance): Cause | undefined {
    const config = activeBinding(affordance);
    const message =
      config && this.#bindings.get(config.protocol)?.check?.(config, Object.keys(affordance.inputs ?? {}));
    return message === undefined ? undefined : { kind: 'invalid-call', message };
  }
}
