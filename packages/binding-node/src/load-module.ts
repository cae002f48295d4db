import { pathToFileURL } from 'node:url';
import type { Jiti } from 'jiti';

const TYPESCRIPT = /\.[cm]?tsx?$/;

let compiler: Promise<Jiti> | undefined;

export async function loadModule(file: string): Promise<unknown> {
  if (!TYPESCRIPT.test(file)) return import(pathToFileURL(file).href);
  // No cache on disk: a run must not write inside an installed world.
  compiler ??= import('jiti').then(({ createJiti }) => createJiti(import.meta.url, { fsCache: false }));
  return (await compiler).import(file);
}
