import type { Writable } from 'node:stream';
import { canonicalJson, type Goal, type JsonObject, messageOf, type PursuitResult, type Registry } from '@grail/model';
import type { Grail, RunOptions } from '@grail/runtime';
import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { listGoals } from './goals.js';

export interface McpWorld {
  /** It carries the operator's policy, journal and choice of recovery. An agent can change none of them. */
  grail: Grail;
  registry: Registry;
  goal: Goal;
  /** An agent's inputs are laid over these. */
  inputs: JsonObject;
  runOptions?: RunOptions;
}

interface Request {
  goal?: Goal;
  inputs?: JsonObject;
  id?: string;
}

const GOAL = {
  type: ['string', 'array'],
  items: { type: 'string' },
  description: "Conditions to make true. Default: the world's goal.",
};
const INPUTS = { type: 'object', description: 'Values for the inputs that list_goals names.' };
const ID = { type: 'string', description: 'Letters, digits, ".", "_" or "-".' };

/** `settled` resolves once no pursuit is running. */
export function createMcpServer(world: McpWorld): { server: McpServer; settled(): Promise<unknown> } {
  const { grail, registry, goal: defaultGoal, runOptions } = world;
  const server = new McpServer({ name: 'grail', version: '1' });
  const running = new Map<string, Promise<PursuitResult>>();
  const inputsFor = (given: JsonObject | undefined): JsonObject => ({ ...world.inputs, ...given });

  function tool<Input>(
    name: string,
    description: string,
    properties: object,
    run: (input: Input) => object | Promise<object>,
  ): void {
    const required = name === 'pursue' || name === 'status' ? ['id'] : [];
    const inputSchema = fromJsonSchema<Input>({
      type: 'object',
      properties: properties as never,
      required,
      additionalProperties: false,
    });
    server.registerTool(name, { description, inputSchema, annotations: { readOnlyHint: name !== 'pursue' } }, (async (
      input: Input,
    ) => {
      try {
        const answer = await run(input);
        return { content: [{ type: 'text', text: JSON.stringify(answer) }], structuredContent: answer };
      } catch (error) {
        return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
      }
    }) as never);
  }

  function pursue({ id = '', goal = defaultGoal, inputs }: Request): Promise<PursuitResult> {
    const key = canonicalJson([id, goal, inputsFor(inputs)]);
    const pursuit =
      running.get(key) ??
      grail.pursue(goal, { ...runOptions, id, inputs: inputsFor(inputs) }).finally(() => running.delete(key));
    running.set(key, pursuit);
    return pursuit;
  }

  tool(
    'list_goals',
    'List the goals that can be pursued here, with the inputs that each reads.',
    { containing: { type: 'string' } },
    ({ containing }: { containing?: string }) => ({ defaultGoal, ...listGoals(registry, containing) }),
  );
  tool(
    'plan',
    'Show the steps that would reach a goal, or why none can. Nothing runs.',
    { goal: GOAL, inputs: INPUTS },
    ({ goal = defaultGoal, inputs }: Request) => grail.plan(goal, { inputs: inputsFor(inputs) }),
  );
  tool(
    'pursue',
    'Pursue a goal under an id of your choice. Repeating an id rejoins that pursuit and repeats nothing. It may pause for a person, whom you cannot stand in for.',
    { id: ID, goal: GOAL, inputs: INPUTS },
    async (request: Request) => brief(await pursue(request)),
  );
  tool('status', 'Show how a pursuit stands, and what it waits for.', { id: ID }, async ({ id }: { id: string }) =>
    brief(await grail.status(id)),
  );
  return { server, settled: () => Promise.allSettled(running.values()) };
}

/** Serves until the client leaves or `interrupt` aborts, and then until running pursuits have ended or paused. */
export async function serveOverStdio(world: McpWorld, output: Writable): Promise<void> {
  const { server, settled } = createMcpServer(world);
  await server.connect(new StdioServerTransport(process.stdin, output));
  await new Promise((leave) => {
    process.stdin.once('close', leave).once('end', leave);
    world.runOptions?.interrupt?.addEventListener('abort', leave);
  });
  await settled();
}

/** An agent gets the outputs that the world declares, and not whole responses. */
function brief({ pursuitId, goal, status, reached, observations, pending, blockers, recovery }: PursuitResult): object {
  const steps = observations.map(({ invocation, result, outputs }) => ({
    step: invocation.affordance,
    result,
    outputs,
  }));
  return { pursuitId, goal, status, reached, steps, pending, blockers, recovery };
}
