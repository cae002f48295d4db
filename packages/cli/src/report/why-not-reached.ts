import type { Blocker, Pending, PursuitResult } from '@grail/model';

const MAX_BLOCKERS = 5;
const CHAIN_END_LENGTH = 3;

/** The message for a pursuit that ended or paused short of its goal. */
export function whyNotReached({ goal, status, blockers, pending }: PursuitResult): string {
  if (status === 'in_doubt')
    return [`Pursuit paused: goal "${goal}" is in doubt.`, ...pending.map(describePending)].join('\n');
  const [first] = blockers;
  const hasFailed = first?.kind === 'failed';
  const headline = hasFailed
    ? `Execution failed while pursuing goal "${goal}": ${first.message}`
    : `Pursuit failed: goal "${goal}" cannot be resolved with the available capabilities.`;
  const details = blockers
    .slice(0, MAX_BLOCKERS)
    .map((blocker) => describeBlocker(blocker, hasFailed && blocker === first ? 'failed' : blocker.message));
  if (blockers.length > MAX_BLOCKERS)
    details.push(`  and ${blockers.length - MAX_BLOCKERS} more, which --output json lists`);
  return [headline, ...details].join('\n');
}

function describeBlocker({ affordance, chain }: Blocker, cause: string): string {
  const line = affordance === undefined ? `  ${cause}` : `  ${affordance}: ${cause}`;
  return chain.length > 1 ? `${line}\n    ${elide(chain).join(' needs ')}` : line;
}

function elide(chain: string[]): string[] {
  const hidden = chain.length - 2 * CHAIN_END_LENGTH;
  if (hidden < 2) return chain;
  return [...chain.slice(0, CHAIN_END_LENGTH), `(${hidden} more)`, ...chain.slice(-CHAIN_END_LENGTH)];
}

function describePending({ affordance, invocationId, reason }: Pending): string {
  return `  ${affordance} may or may not have taken effect (invocation ${invocationId}): ${reason}`;
}
