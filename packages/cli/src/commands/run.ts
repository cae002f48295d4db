import path from 'node:path';
import { type JsonObject, messageOf } from '@grail/model';
import {
  createPursuitTrace,
  type Environment,
  Grail,
  loadEnvironment,
  parseInputs,
  readInputsFile,
  writeJsonFile,
} from '@grail/runtime';
import { type Command, defineCommand } from '../command.js';
import { EXIT, usageError } from '../exit.js';
import { config } from '../options.js';
import { REPORT_OPTIONS, startReport } from '../report/index.js';
import { printError } from '../terminal.js';

export const run: Command = defineCommand({
  name: 'run',
  description: "Pursue a world's goal",
  options: {
    config,
    goal: { description: 'Pursue this condition in place of goal.json', requires: 'an effect' },
    inputs: {
      description: 'A JSON object that replaces inputs.json',
      requires: 'a JSON object',
      conflicts: 'inputs-file',
    },
    'inputs-file': { description: 'A file that replaces inputs.json', requires: 'a file' },
    recover: { description: 'Undo the finished steps if the goal cannot be reached', once: true },
    trace: { description: 'Write the choices made to this JSON file', requires: 'a file', once: true },
    ...REPORT_OPTIONS,
  },
  async run(values) {
    const environment = loadEnvironment(values.config);
    const inputs = givenInputs(values.inputs, values['inputs-file']) ?? environment.inputs;
    const grail = openWorld({ ...environment, inputs }, values.config);
    const goal = values.goal ?? environment.goal;
    if (goal === '') throw new Error('Pursuit failed: the goal is empty. Name one in goal.json or with --goal.');
    // Resolved now, since a capability may change the working directory.
    const trace =
      values.trace === undefined ? undefined : { file: path.resolve(values.trace), log: createPursuitTrace() };

    const { onProgress, finish } = startReport(values);
    const result = await grail.pursue(goal, { onProgress, pursuitTrace: trace?.log, recover: values.recover });
    const isSaved = trace === undefined || (await saveTrace(trace.file, trace.log));
    const code = finish(result);
    return isSaved ? code : code || EXIT.failed;
  },
});

function givenInputs(text: string | undefined, file: string | undefined): JsonObject | undefined {
  if (text !== undefined) return parseInputs(text, '--inputs');
  return file === undefined ? undefined : readInputsFile(file);
}

function openWorld({ registry, worldstate, inputs, baseDir }: Environment, configDir: string): Grail {
  const observationPath = path.resolve(configDir, 'observations.json');
  try {
    return new Grail({ registry, worldstate, inputs, baseDir, observationPath });
  } catch (error) {
    throw usageError(messageOf(error));
  }
}

async function saveTrace(file: string, log: ReturnType<typeof createPursuitTrace>): Promise<boolean> {
  try {
    await writeJsonFile(file, log.events);
    return true;
  } catch (error) {
    printError(`GRAIL: ${messageOf(error)}\nThe trace was not written to ${file}`);
    return false;
  }
}
