import type { Label, Ticket } from './ticket.js';

const RULES: [Label, RegExp][] = [
  ['refund', /\b(refund|reimburse|money back)\b/i],
  ['delivery', /\b(parcel|tracking|courier)\b/i],
];

export function classify({ text }: Ticket): { label: Label } {
  return { label: RULES.find(([, pattern]) => pattern.test(text))?.[0] ?? 'other' };
}
