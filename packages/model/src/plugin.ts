import type { Binding } from './binding.js';
import type { JournalStore } from './journal-store.js';
import type { SharedBindingFields } from './world.js';

/** Opens the journals whose names start with `scheme://`. */
export interface JournalBackend {
  readonly scheme: string;
  /** `url` is undefined where the journal was named by the backend's package. */
  open(url: string | undefined): JournalStore | Promise<JournalStore>;
}

/** Types a binding by the fields that a world writes for it. */
export function defineBinding<Fields extends object>(
  binding: Binding<Fields & SharedBindingFields>,
): Binding<Fields & SharedBindingFields> {
  return binding;
}

export function defineJournal(backend: JournalBackend): JournalBackend {
  return backend;
}
