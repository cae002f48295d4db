import type { Registry } from '@grail/model';

const registry: Registry = {
  createGreeting: {
    id: 'aff-create-greeting',
    action: 'createGreeting',
    type: 'task',
    preconditions: [],
    inputs: { name: '$inputs.name' },
    effects: ['greetingCreated'],
    binding: {
      protocol: 'node',
      module: './capabilities/hello.mjs',
      function: 'createGreeting',
      outputs: { message: { from: 'result', path: 'message' } },
    },
  },
};

const capability = `export function createGreeting({ name }) {
  return { message: \`Hello, \${name}!\` };
}
`;

/** What `grail init` writes, by path. */
export const STARTER_WORLD: Record<string, string> = {
  'capabilities/hello.mjs': capability,
  'config/goal.json': asFile({ goal: 'greetingCreated' }),
  'config/inputs.json': asFile({ name: 'World' }),
  'config/registry.json': asFile(registry),
  'config/worldstate.json': asFile({ greetingCreated: false }),
  '.gitignore': 'observations.json\n',
};

function asFile(document: object): string {
  return `${JSON.stringify(document, null, 2)}\n`;
}
