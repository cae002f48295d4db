import fs from 'node:fs';
import path from 'node:path';
import type { Authority, Policy } from '@grail/model';
import { copyArgument } from './arguments.js';
import { configError, loadDocument } from './config/document.js';
import { checkPolicy, type RuleSyntax } from './config/policy.js';

export interface PolicyOptions {
  /** A policy, or the path of its file. It takes the place of the world's own. */
  policy?: Policy | string;
  /** Rules that are added to the policy, as the command line's flags are. */
  rules?: Policy;
  /** The world's own policy file. Default: `config/policy.json` under `baseDir`, where there is one. */
  worldPolicy?: string;
}

/** Checks the options now, and returns what reads the policy afresh whenever a pursuit starts or resumes. */
export function authorityReader(
  options: PolicyOptions,
  baseDir: string,
  syntax: RuleSyntax,
): (pinned?: Authority) => Authority {
  const { policy, rules } = options;
  const added = rules && checked('rules', rules, syntax);
  if (policy !== undefined && typeof policy !== 'string') {
    const authority = { policy: checked('policy', policy, syntax), added };
    return () => authority;
  }
  const given = policy === undefined ? undefined : path.resolve(policy);
  const own = path.resolve(options.worldPolicy ?? path.join(baseDir, 'config/policy.json'));
  const load = cachedLoader(syntax);
  const read = (pinned?: Authority): Authority => {
    const earlier = pinned?.file === undefined ? [] : [path.resolve(baseDir, pinned.file)];
    const file = given ?? [...earlier, own].find((candidate) => fs.existsSync(candidate));
    return file === undefined ? { added } : { policy: load(file), file: path.relative(baseDir, file), added };
  };
  if (given !== undefined) read();
  return read;
}

function checked(name: string, policy: Policy, syntax: RuleSyntax): Policy {
  const copy = copyArgument(name, policy);
  for (const { pointer, message } of checkPolicy(copy, syntax))
    throw configError(`${name} ${pointer || '/'} ${message}`);
  return copy;
}

function cachedLoader(syntax: RuleSyntax): (file: string) => Policy {
  let last: { version: string; policy: Policy } | undefined;
  return (file) => {
    const stats = fs.statSync(file, { bigint: true, throwIfNoEntry: false });
    const version = [file, stats?.ino, stats?.size, stats?.ctimeNs].join(' ');
    if (last?.version !== version) {
      last = { version, policy: loadDocument<Policy>(file, (value) => checkPolicy(value, syntax)).value };
    }
    return last.policy;
  };
}
