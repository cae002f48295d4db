import { pathToFileURL } from 'node:url';
import type { Jiti } from 'jiti';

const TYPESCRIPT = /\.[cm]?tsx?$/;

let compiler: Promise<Jiti> | undefined;
let lastLoad: Promise<unknown> = Promise.resolve();

export async function loadModule(file: string): Promise<unknown> {
  if (!TYPESCRIPT.test(file)) return import(pathToFileURL(file).href);
  // No cache on disk: a run must not write inside an installed world.
  compiler ??= import('jiti').then(({ createJiti }) => createJiti(import.meta.url, { fsCache: false }));
  const jiti = await compiler;
  // One at a time: jiti evaluates a module again if it is asked for while it loads.
  const load = lastLoad.then(() => jiti.import(file));
  lastLoad = load.catch(() => undefined);
  return load;
}
