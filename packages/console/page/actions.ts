import { messageOf } from '@grail/model';
import { news, request } from './client.js';
import { element, fill } from './dom.js';
import { field } from './parts.js';

export interface Action {
  label: string;
  verb: 'decide' | 'resolve' | 'signal' | 'cancel' | 'resume';
  body?: object;
  tone?: 'primary' | 'danger';
  takesOutputs?: boolean;
}

/** When a card goes, the next one slides under the pointer. A click this soon after was meant for the first. */
const SETTLE_MS = 500;
let movedAt = Number.NEGATIVE_INFINITY;

export function noteMovement(): void {
  movedAt = performance.now();
}

/** A note, and a button for each action. It is no form, so that Enter in the note decides nothing. */
export function actionBar(pursuitId: string, actions: Action[]): HTMLElement {
  const note = element('input', { placeholder: 'Optional, for the record' });
  const outputs = element('input', { placeholder: '{"name": "value"}', spellcheck: false });
  const outcome = element('p', { className: 'outcome', role: 'status' });
  const bar = element('fieldset', { className: 'actions' });

  async function act({ verb, body, takesOutputs }: Action): Promise<void> {
    // Disabling takes the focus away, which a refusal must give back.
    let focus = document.activeElement as HTMLElement | null;
    bar.disabled = true;
    try {
      const text = JSON.stringify({ ...body, note: note.value.trim() || undefined });
      await request(`/pursuits/${pursuitId}/${verb}`, takesOutputs ? withOutputs(text, outputs.value) : text);
      fill(outcome, ['Recorded.']).classList.remove('problem');
      focus = document.querySelector('h1');
    } catch (error) {
      fill(outcome, [messageOf(error)]).classList.add('problem');
    }
    bar.disabled = false;
    focus?.focus({ preventScroll: true });
    news.dispatchEvent(new Event('changed'));
  }

  const buttons = actions.map((action) => {
    const onclick = ({ detail: clicks }: MouseEvent): void => {
      if (clicks === 0 || (clicks === 1 && performance.now() - movedAt > SETTLE_MS)) void act(action);
    };
    return element('button', { type: 'button', className: action.tone ?? '', onclick }, action.label);
  });
  return fill(bar, [
    actions.some(({ takesOutputs }) => takesOutputs) && field('Outputs', outputs),
    actions.some(({ verb }) => verb !== 'resume') && field('Note', note),
    element('div', { className: 'buttons' }, ...buttons),
    outcome,
  ]);
}

/** The outputs go as typed, because parsing them here would round a long number without a word. */
function withOutputs(body: string, typed: string): string {
  if (typed.trim() === '') return body;
  try {
    JSON.parse(typed);
  } catch (error) {
    throw new Error(`The outputs are not JSON: ${messageOf(error)}`);
  }
  return `${body.slice(0, -1)},"outputs":${typed}}`;
}
