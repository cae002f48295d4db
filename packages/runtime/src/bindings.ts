import path from 'node:path';
import { type FileConfig, fileBinding } from '@grail/binding-file';
import { httpBinding, sharedDispatcher } from '@grail/binding-http';
import { createMcpBinding } from '@grail/binding-mcp';
import { nodeBinding } from '@grail/binding-node';
import { endTree, markerFor, stdioBinding } from '@grail/binding-stdio';
import { pathsFrom } from '@grail/engine';
import type { Binding } from '@grail/model';

const mcpBinding = createMcpBinding({
  stdio: stdioBinding,
  http: httpBinding,
  markerFor,
  endTree,
  dispatcher: sharedDispatcher,
});

/** Bindings by protocol. One that is given replaces the built-in of the same name. */
export function withBuiltIns(extra: readonly Binding[] = []): Map<string, Binding> {
  const bindings: Binding[] = [nodeBinding, httpBinding, stdioBinding, fileBinding, mcpBinding, ...extra];
  return new Map(bindings.map((binding) => [binding.protocol, binding]));
}

/** The file binding for a process that does not know where the world is, and so must leave its files to another. */
export function filesWithoutRoot(): Binding {
  const binding: Binding<FileConfig> = {
    ...fileBinding,
    requirements: (config) => (path.isAbsolute(config.path) ? [] : ["the world's directory"]),
    lacks: () => true,
  };
  return binding;
}

/** The file binding with another root, so that an installed world writes in the operator's project and not in itself. */
export function filesUnder(baseDir: string): Binding {
  const binding: Binding = fileBinding;
  const root = { baseDir, paths: pathsFrom(baseDir) };
  const { prepare, prepareRecover, parseRule, forget } = binding;
  return {
    ...binding,
    prepare: (config, inputs, scope) => prepare(config, inputs, { ...scope, ...root }),
    prepareRecover: prepareRecover && ((config, scope) => prepareRecover(config, { ...scope, ...root })),
    parseRule: parseRule && ((pattern) => parseRule(pattern, root.paths)),
    forget: forget && ((scope) => forget({ ...scope, ...root })),
  };
}
