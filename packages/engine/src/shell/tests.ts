import { runTest, type TestResult } from '@grail/gate';
import { type Affordance, type CallFinished, getOwn, type Json, type JsonSchema } from '@grail/model';
import type { Host } from '../host.js';
import type { Call } from './call.js';

const MOST_PROBLEMS = 5;

type Outputs = Pick<CallFinished, 'outputs' | 'missing'>;

/** Runs a test that a user wrote. The caller records the verdict, so replay never runs one. */
export function test(host: Host, schema: JsonSchema, value: Json): TestResult {
  return runTest(schema, value, host.compile(schema));
}

export function outputsMatch(host: Host, schema: JsonSchema, { outputs = {}, missing }: Outputs): boolean {
  const usable = Object.entries(outputs).filter(([name]) => getOwn(missing, name) === undefined);
  return test(host, schema, Object.fromEntries(usable)) === 'match';
}

export function outcomeOf(host: Host, { outcomes }: Affordance, given: Outputs): number | undefined {
  const index = outcomes?.findIndex(({ when }) => outputsMatch(host, when, given)) ?? -1;
  return index < 0 ? undefined : index;
}

export function inputMistake(host: Host, { affordance, subject }: Call, inputs: Json): string | undefined {
  const validate = affordance.inputSchema && subject.undoes === undefined && host.compile(affordance.inputSchema);
  if (!validate || validate(inputs)) return undefined;
  const problems = (validate.errors ?? [])
    .slice(0, MOST_PROBLEMS)
    .map(({ instancePath, message }) => `${instancePath || '/'} ${message}`);
  return `The inputs do not meet inputSchema: ${problems.join('; ')}`;
}
