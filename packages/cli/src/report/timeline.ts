import { describeEvents, type LoggedEvent } from '@grail/runtime';
import { timestamp } from './format.js';

/** One line for each event, under the number that `replay --at` takes. */
export function* timeline(events: readonly LoggedEvent[]): Generator<string> {
  const width = String(events.length).length;
  for (const { event, text } of describeEvents(events))
    yield `${String(event.seq).padStart(width)}  ${timestamp(event.at)}  ${text}`;
}
