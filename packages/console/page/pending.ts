import type { JsonObject, Pending, PendingApproval, PendingDoubt, PendingSignal } from '@grail/model';
import type { Caller, Scope } from '../src/tokens.js';
import { type Action, actionBar, noteMovement } from './actions.js';
import { exactCall } from './call.js';
import { type Child, element, keyedList } from './dom.js';
import { badge, pursuitLink, quiet, time } from './parts.js';

interface Item {
  pursuitId: string;
  pending: Pending;
  call?: JsonObject;
}

interface Card {
  state: string;
  details: Child[];
  scope: Scope;
  actions: Action[];
}

/** A card for each thing that waits, with what the caller can do about it. */
export function pendingCards(caller: Caller): { node: HTMLElement; show(items: Item[]): void } {
  const node = element('div', { className: 'stack' });
  const update = keyedList(node, (item: Item) => pendingCard(item, caller));
  return {
    node,
    show(items) {
      const before = [...node.children];
      update(items);
      if (before.some((card, index) => card !== node.children[index])) noteMovement();
    },
  };
}

function pendingCard({ pursuitId, pending, call }: Item, caller: Caller): HTMLElement {
  const card = cardOf(pending, call);
  const title = 'undo' in pending ? `Undo of ${pending.affordance}` : pending.affordance;
  const { expiresAt, expired } = pending.type === 'doubt' ? ({} as Partial<PendingSignal>) : pending;
  const { scope, actions }: Pick<Card, 'scope' | 'actions'> = expired
    ? { scope: 'start', actions: [{ label: 'Continue without it', verb: 'resume' }] }
    : card;
  const deciders = pending.type === 'approval' && !expired ? pending.by : undefined;
  const obstacle = caller.scopes.includes(scope)
    ? deciders && !deciders.includes(caller.name) && `Only these may decide: ${deciders.join(', ')}.`
    : `Your token lacks the scope "${scope}".`;
  return element(
    'article',
    { className: `panel pending ${card.state}`, ariaLabel: `${title} in ${pursuitId}` },
    element('header', {}, element('h2', {}, title), badge(card.state), pursuitLink(pursuitId)),
    ...card.details,
    expiresAt !== undefined && quiet(expired ? 'Expired ' : 'Expires ', time(expiresAt, 'medium')),
    obstacle ? quiet(obstacle) : actionBar(pursuitId, actions),
  );
}

function cardOf(pending: Pending, call: JsonObject = {}): Card {
  if (pending.type === 'approval') return approvalCard(pending);
  return pending.type === 'doubt' ? doubtCard(pending, call) : signalCard(pending);
}

function approvalCard({ request, message, summary, inputs, call }: PendingApproval): Card {
  return {
    state: 'awaiting_approval',
    details: [message && element('p', {}, message), ...exactCall(summary, { ...call, inputs })],
    scope: 'decide',
    actions: [
      { label: 'Approve', verb: 'decide', body: { request, approved: true }, tone: 'primary' },
      { label: 'Reject', verb: 'decide', body: { request, approved: false }, tone: 'danger' },
    ],
  };
}

function doubtCard({ invocationId: step, summary, reason }: PendingDoubt, call: JsonObject): Card {
  return {
    state: 'in_doubt',
    details: [
      element('p', {}, `This call may or may not have taken effect: ${reason}`),
      ...exactCall(summary, call),
      quiet(`Invocation ${step}. Find out what happened before you answer.`),
    ],
    scope: 'decide',
    actions: [
      { label: 'It succeeded', verb: 'resolve', body: { step, as: 'succeeded' }, takesOutputs: true },
      { label: 'It failed', verb: 'resolve', body: { step, as: 'failed' } },
      { label: 'Send it again', verb: 'resolve', body: { step, as: 'retry' }, tone: 'danger' },
    ],
  };
}

function signalCard({ event }: PendingSignal): Card {
  return {
    state: 'awaiting_signal',
    details: [element('code', {}, event)],
    scope: 'signal',
    actions: [{ label: 'Send the signal', verb: 'signal', body: { event }, takesOutputs: true }],
  };
}
