import fs from 'node:fs';
import path from 'node:path';
import { type Environment, type HostOptions, loadEnvironment, loadPlugins, projectPlugins } from '@grail/runtime';
import type { Values } from './command.js';
import { commandLine, withoutPassword } from './command-line.js';
import { locateWorld } from './locate-world.js';
import { PLACE_OPTIONS, type POLICY_OPTIONS } from './options.js';
import { loadTemporal } from './temporal.js';

export type PlaceValues = Values<typeof PLACE_OPTIONS>;
export type PolicyValues = Values<typeof POLICY_OPTIONS>;

/** Where a command finds its world and keeps its records. */
export interface Place {
  configDir: string;
  /** For `Grail` and `Pursuits`. */
  host: HostOptions;
  /** Where observations go; undefined if the world's directory is gone. */
  observationPath(): string | undefined;
  loadWorld(): Environment;
  /** A command line that reaches the same place, ready to paste into a shell. */
  command(...words: string[]): string;
}

export async function findPlace(values: PlaceValues & Partial<PolicyValues>): Promise<Place> {
  const { world, scenario, plugin = [], policy, allow, deny, approve } = values;
  const { configDir, installed } = locateWorld(world, values.config);
  const baseDir = path.dirname(configDir);
  const stateDir = path.join(installed?.projectDir ?? baseDir, '.grail');
  const named = values.journal ?? (process.env.GRAIL_JOURNAL || undefined);
  const { bindings, journals } = await loadPlugins([...projectPlugins(process.cwd()), ...plugin], process.cwd());
  const flags = [
    ...(world === undefined ? [] : flag('--world', world)),
    ...(values.config === PLACE_OPTIONS.config.default ? [] : flag('--config', values.config)),
    ...(scenario === undefined ? [] : flag('--scenario', scenario)),
    ...plugin.flatMap((name) => flag('--plugin', name)),
    ...(named === undefined ? [] : journalFlag(named)),
  ];
  return {
    configDir,
    host: {
      journal: named ?? stateDir,
      baseDir,
      // A shared journal can be reached from any directory.
      isRootUnknown: named !== undefined && !fs.existsSync(configDir),
      bindings,
      journals,
      installed,
      wake: async (id, workers) => (await loadTemporal()).wake(id, workers),
      policy,
      worldPolicy: path.join(configDir, 'policy.json'),
      rules: (allow ?? deny ?? approve) && { allow, deny, approve },
    },
    observationPath() {
      if (installed) makePrivateDirectory(stateDir);
      const directory = installed ? stateDir : configDir;
      return fs.existsSync(directory) ? path.join(directory, 'observations.json') : undefined;
    },
    loadWorld: () => loadEnvironment(configDir, { bindings, scenario }),
    command: (...words) => commandLine('grail', ...words, ...flags),
  };
}

function makePrivateDirectory(directory: string): void {
  if (fs.mkdirSync(directory, { recursive: true, mode: 0o700 }))
    fs.writeFileSync(path.join(directory, '.gitignore'), '*\n');
}

function journalFlag(journal: string): string[] {
  const shown = withoutPassword(journal);
  // The flag would override the variable, which alone has the password.
  return shown !== journal && journal === process.env.GRAIL_JOURNAL ? [] : flag('--journal', shown);
}

function flag(name: string, value: string): string[] {
  return value.startsWith('-') ? [`${name}=${value}`] : [name, value];
}
