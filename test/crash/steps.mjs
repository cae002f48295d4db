/**
 * Four independent branches, and a last step that joins them. `after` names the condition and the output that a step
 * needs. The ledger turns down a step's first `refusals` calls.
 */
export const STEPS = {
  quote: { over: 'http', gives: 'quoted', readOnly: true },
  chargeCard: { over: 'node', gives: 'paid', after: ['quoted'], refusals: Number.POSITIVE_INFINITY },
  chargeBank: { over: 'http', gives: 'paid', after: ['quoted'], refusals: 2, attempts: 3, undo: true },
  count: { over: 'node', gives: 'counted', readOnly: true, refusals: 1, attempts: 2 },
  reserve: { over: 'stdio', gives: 'reserved', after: ['counted'], undo: true },
  label: { over: 'stdio', gives: 'labelled', idempotent: true },
  register: { over: 'http', gives: 'registered', idempotent: true, undo: true },
  invoice: { over: 'node', gives: 'invoiced', after: ['registered'], undo: true },
  ship: { over: 'node', gives: 'shipped', after: ['paid', 'reserved', 'labelled', 'invoiced'], undo: true },
  insure: { over: 'node', gives: 'insured', after: ['shipped'], refusals: Number.POSITIVE_INFINITY, attempts: 2 },
};

/** What an unkilled pursuit must do, so that the comparison with it means something. */
export const SCENARIOS = {
  reach: { args: ['--goal', 'shipped'], status: 'reached', undos: 0 },
  compensate: { args: ['--goal', 'insured', '--recover'], status: 'unresolvable', undos: 5 },
};
