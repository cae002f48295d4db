import { type Approval, type ApprovalRequested, cloneJson, resolveInputs } from '@grail/model';
import { digestOf } from '../digest.js';
import { subjectKey } from '../state/state.js';
import type { ReadyCall } from './call.js';
import { targetsOf } from './guard.js';
import type { Session } from './session.js';
import { recordedValue } from './values.js';

const REQUEST_LENGTH = 24;

/** The request that must be granted before the call starts; undefined where this very call has been approved. */
export function requestFor(session: Session, ready: ReadyCall, approvals: Approval[]): ApprovalRequested | undefined {
  const { state, vault } = session;
  const { call, prepared } = ready;
  const { subject } = call;
  // Secrets count by name, so that rotating one during the pause voids nothing.
  const inputs = call.isHandler
    ? {}
    : resolveInputs(call.definition.inputs, (used) => recordedValue(state, subject, used) ?? null);
  const targets = vault.mask(targetsOf(ready).map(({ rule }) => rule));
  const digest = digestOf({ binding: call.config, inputs, targets });
  if (state.approved.get(subjectKey(subject)) === digest) return undefined;

  const expiresInMs = Math.min(...approvals.map((approval) => approval.expiresInMs ?? Number.POSITIVE_INFINITY));
  const deciders = approvals.flatMap(({ by }) => (by ? [by] : []));
  return {
    type: 'approval.requested',
    ...subject,
    request: digestOf([digest, subject.invocation, state.length]).slice(0, REQUEST_LENGTH),
    digest,
    summary: vault.mask(prepared.summary),
    record: vault.mask(cloneJson(prepared.record)),
    inputs: vault.mask(inputs),
    message: [...new Set(approvals.flatMap(({ message }) => message ?? []))].join(' ') || undefined,
    expiresAt: Number.isFinite(expiresInMs) ? Date.now() + expiresInMs : undefined,
    by: deciders[0]?.filter((name) => deciders.every((names) => names.includes(name))),
  };
}
