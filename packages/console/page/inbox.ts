import type { Caller } from '../src/tokens.js';
import type { Inbox } from '../src/views.js';
import { request } from './client.js';
import { fill } from './dom.js';
import { quiet } from './parts.js';
import { pendingCards } from './pending.js';
import type { View } from './view.js';

export function inboxView(caller: Caller): View {
  const summary = quiet();
  const cards = pendingCards(caller);
  return {
    title: 'Inbox',
    nodes: [summary, cards.node],
    async refresh() {
      const inbox = await request<Inbox>('/inbox');
      fill(summary, [summarise(inbox)]);
      cards.show(inbox.items);
    },
  };
}

function summarise({ items: { length }, hasMore }: Inbox): string {
  if (hasMore) return `These are the oldest ${length} calls that wait for a person.`;
  if (length === 0) return 'Nothing waits for a person.';
  return `${length === 1 ? 'One call waits' : `${length} calls wait`} for a person.`;
}
