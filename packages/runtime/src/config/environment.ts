import fs from 'node:fs';
import path from 'node:path';
import {
  type Binding,
  GrailError,
  isGrailError,
  type JsonObject,
  messageOf,
  type Registry,
  validateGoal,
  validateInputs,
  validateWorldstate,
  type Worldstate,
} from '@grail/model';
import { withBuiltIns } from '../bindings.js';
import { checkRegistry } from './check-registry.js';
import { inFileOrder } from './key-order.js';
import { parseDocument } from './parse.js';
import { describeProblems, type Problem } from './problems.js';
import { isMissing, readText } from './read-text.js';
import { schemaProblems } from './schema-problems.js';

export interface Environment {
  registry: Registry;
  worldstate: Worldstate;
  inputs: JsonObject;
  goal: string;
  /** The world's root: the parent of the configuration directory, as an absolute path. */
  baseDir: string;
}

export interface LoadOptions {
  /** Protocols that the world uses besides the built-in ones. */
  bindings?: readonly Binding[];
}

/** Reads and checks a world's four documents. */
export function loadEnvironment(configDir: string, options: LoadOptions = {}): Environment {
  const directory = findDirectory(configDir);
  const bindings = withBuiltIns(options.bindings);
  const inputs = load<JsonObject>(directory, 'inputs.json', (value) => schemaProblems(validateInputs, value));
  const registry = load<Registry>(directory, 'registry.json', (value) => checkRegistry(value, bindings));
  const state = load<Worldstate>(directory, 'worldstate.json', (value) => schemaProblems(validateWorldstate, value));
  const goal = load<{ goal: string }>(directory, 'goal.json', (value) => schemaProblems(validateGoal, value));
  return {
    registry: inFileOrder(registry.value, registry.text),
    worldstate: state.value,
    inputs: inputs.value,
    goal: goal.value.goal,
    baseDir: path.dirname(directory),
  };
}

function findDirectory(configDir: unknown): string {
  if (typeof configDir !== 'string' || configDir === '') throw configError('a configuration directory is required.');
  const directory = path.resolve(configDir);
  let stats: fs.Stats;
  try {
    stats = fs.statSync(directory);
  } catch (error) {
    throw configError(isMissing(error) ? `directory not found: ${directory}` : messageOf(error), error);
  }
  if (!stats.isDirectory()) throw configError(`not a directory: ${directory}`);
  return directory;
}

function load<T>(
  directory: string,
  name: string,
  check: (value: unknown) => Iterable<Problem>,
): { value: T; text: string } {
  const file = path.join(directory, name);
  let text: string;
  let value: unknown;
  try {
    text = readText(file);
    value = parseDocument(text, file);
  } catch (error) {
    if (isMissing(error)) throw configError(`${name} not found in ${directory}`, error);
    const failure = isGrailError(error, 'NOT_JSON') ? 'invalid JSON in' : 'cannot read';
    throw configError(`${failure} ${name}: ${messageOf(error)}`, error);
  }
  const problems = describeProblems(check(value), text, file);
  if (problems !== undefined) throw configError(`${name} failed schema validation: ${problems}`);
  return { value: value as T, text };
}

function configError(message: string, cause?: unknown): GrailError {
  return new GrailError('INVALID_CONFIG', `Configuration error: ${message}`, cause ? { cause } : undefined);
}
