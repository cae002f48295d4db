import type { Pending, PendingApproval, PendingDoubt, PursuitResult } from '@grail/model';
import type { Place } from '../place.js';
import { oneLine } from '../terminal.js';
import { timestamp } from './format.js';

/** What a pursuit waits for, each with the exact command that moves it on. */
export function nextSteps(result: PursuitResult, place: Place): string[] {
  const { pursuitId, status, pending, recovery } = result;
  const lines = pending.flatMap((waiting) => describePending(waiting, pursuitId, place));
  if (status === 'running' && !result.task)
    lines.push('Unless it is running, continue it with:', `  ${place.command('resume', pursuitId)}`);
  if (place.host.installed && status === 'unresolvable' && result.blockers.some(({ kind }) => kind === 'denied'))
    lines.push('See what this world asks for with:', `  ${place.command('grant')}`);
  if (recovery?.attempted && recovery.failed > 0) {
    lines.push(...failedUndos(result), 'Try again with:', `  ${place.command('recover', pursuitId)}`);
  }
  return lines;
}

/** Every value is confined to its own line, so none can pose as another part of the request. */
export function describeRequest({
  affordance,
  undo,
  summary,
  call,
  inputs,
  message,
  expiresAt,
  expired,
}: PendingApproval): string[] {
  const { inputs: _same, ...details } = call;
  const fields = (label: string, values: object): string[] =>
    Object.entries(values).map(([name, value]) => `  ${label} ${JSON.stringify(name)}: ${JSON.stringify(value)}`);
  return [
    `${subjectOf(affordance, undo)} needs approval${message ? `: ${message}` : '.'}`,
    ...(summary ? [`  call: ${summary}`] : []),
    ...fields('input', inputs),
    ...fields('as sent,', details),
    ...(expiresAt === undefined ? [] : [`  ${expired ? 'expired' : 'expires'}: ${timestamp(expiresAt)}`]),
  ].map(oneLine);
}

function describePending(waiting: Pending, id: string, place: Place): string[] {
  if (waiting.type === 'doubt') return describeDoubt(waiting, id, place);
  if (waiting.type === 'signal') {
    const { affordance, event, expired } = waiting;
    const headline = oneLine(`${subjectOf(affordance, false)} waits for the signal ${JSON.stringify(event)}.`);
    if (expired) return [headline, 'The wait has expired. Continue with:', `  ${place.command('resume', id)}`];
    return [headline, 'Send it with (--outputs JSON gives it data):', `  ${place.command('signal', id, event)}`];
  }
  const decide = (verb: string): string => `  ${place.command(verb, id, '--request', waiting.request)}`;
  if (waiting.expired)
    return [
      ...describeRequest(waiting),
      'It can no longer be approved. End the pursuit with:',
      `  ${place.command('resume', id)}`,
    ];
  if (waiting.by)
    return [...describeRequest(waiting), oneLine(`Decide in the console, as one of: ${waiting.by.join(', ')}`)];
  return [...describeRequest(waiting), 'Decide with:', decide('approve'), decide('reject')];
}

function describeDoubt(
  { affordance, undo, summary, reason, invocationId }: PendingDoubt,
  id: string,
  place: Place,
): string[] {
  const resolve = (how: string): string => `  ${place.command('resolve', id, how, '--step', invocationId)}`;
  return [
    oneLine(`${subjectOf(affordance, undo)} may or may not have taken effect: ${reason}`),
    oneLine(`  call: ${summary}`),
    'Find out which, then say so (--outputs JSON gives a success its outputs):',
    ...['--succeeded', '--failed', '--retry'].map(resolve),
  ];
}

function failedUndos({ observations }: PursuitResult): string[] {
  const undos = observations.filter((observation) => observation.phase === 'recovery');
  const newest = new Map(undos.map((undo) => [undo.originalInvocationId, undo]));
  return [...newest.values()]
    .filter(({ result }) => result === 'RECOVERY_FAILED')
    .map(({ invocation, error = 'it did not answer "SUCCESS"' }) =>
      oneLine(`${subjectOf(invocation.affordance, true)} failed: ${error}`),
    );
}

function subjectOf(affordance: string, undo: boolean | undefined): string {
  return `${undo ? 'The undo of step' : 'Step'} ${JSON.stringify(affordance)}`;
}
