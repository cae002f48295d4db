import path from 'node:path';
import { type Environment, type HostOptions, loadEnvironment } from '@grail/runtime';
import type { Values } from './command.js';
import { commandLine, withoutPassword } from './command-line.js';
import { PLACE_OPTIONS, type POLICY_OPTIONS } from './options.js';

export type PlaceValues = Values<typeof PLACE_OPTIONS>;
export type PolicyValues = Values<typeof POLICY_OPTIONS>;

/** Where a command finds its world and keeps its records. */
export interface Place {
  configDir: string;
  observationPath: string;
  /** For `Grail` and `Pursuits`. */
  host: HostOptions;
  loadWorld(): Environment;
  /** A command line that reaches the same place, ready to paste into a shell. */
  command(...words: string[]): string;
}

export async function findPlace(values: PlaceValues & Partial<PolicyValues>): Promise<Place> {
  const configDir = path.resolve(values.config);
  const baseDir = path.dirname(configDir);
  const named = values.journal ?? (process.env.GRAIL_JOURNAL || undefined);
  const journal = named ?? path.join(baseDir, '.grail');
  const { policy, allow, deny, approve } = values;
  const flags = [
    ...(values.config === PLACE_OPTIONS.config.default ? [] : flag('--config', values.config)),
    ...(named === undefined ? [] : journalFlag(named)),
  ];
  return {
    configDir,
    observationPath: path.join(configDir, 'observations.json'),
    host: {
      journal,
      baseDir,
      policy,
      worldPolicy: path.join(configDir, 'policy.json'),
      rules: (allow ?? deny ?? approve) && { allow, deny, approve },
    },
    loadWorld: () => loadEnvironment(configDir),
    command: (...words) => commandLine('grail', ...words, ...flags),
  };
}

function journalFlag(journal: string): string[] {
  const shown = withoutPassword(journal);
  // The flag would override the variable, which alone has the password.
  return shown !== journal && journal === process.env.GRAIL_JOURNAL ? [] : flag('--journal', shown);
}

function flag(name: string, value: string): string[] {
  return value.startsWith('-') ? [`${name}=${value}`] : [name, value];
}
