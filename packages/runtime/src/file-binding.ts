import path from 'node:path';
import { type FileConfig, fileBinding } from '@grail/binding-file';
import { pathsFrom } from '@grail/engine';
import type { Binding, JournalStore } from '@grail/model';

type Files = Binding<FileConfig>;

/** The file binding, fitted to where this process keeps its files and its journal. */
export function fileBindingFor(store: JournalStore, where: { projectDir?: string; isRootUnknown?: boolean }): Files {
  const binding = where.projectDir === undefined ? fileBinding : under(where.projectDir);
  return sparing(store, where.isRootUnknown ? withoutRoot(binding) : binding);
}

/** An installed world writes in the operator's project and not in itself. */
function under(baseDir: string): Files {
  const root = { baseDir, paths: pathsFrom(baseDir) };
  const { prepare, prepareRecover, parseRule, forget } = fileBinding;
  return {
    ...fileBinding,
    prepare: (config, inputs, scope) => prepare(config, inputs, { ...scope, ...root }),
    prepareRecover: prepareRecover && ((config, scope) => prepareRecover(config, { ...scope, ...root })),
    parseRule: parseRule && ((pattern) => parseRule(pattern, root.paths)),
    forget: forget && ((scope) => forget({ ...scope, ...root })),
  };
}

/** A process that does not know where the world is must leave its files to another. */
function withoutRoot(binding: Files): Files {
  return {
    ...binding,
    requirements: (config) => (path.isAbsolute(config.path) ? [] : ["the world's directory"]),
    lacks: () => true,
  };
}

/** A step that could write the journal could damage other pursuits, or post its own approval. */
function sparing(store: JournalStore, binding: Files): Files {
  return {
    ...binding,
    prepare(config, inputs, scope) {
      const call = binding.prepare(config, inputs, scope);
      if (!call.targets?.().some(({ parts: [file = ''] }) => store.ownsFile?.(file))) return call;
      throw new Error(`${call.record.path} is part of the journal, which no step may write`);
    },
  };
}
