import { type Blocker, goalText, isEnded, isObject, type Observation } from '@grail/model';
import type { LoggedEvent, TimelineEntry, WorldGraph } from '@grail/runtime';
import { callInDoubt } from '../src/call-in-doubt.js';
import type { Caller } from '../src/tokens.js';
import type { PursuitView } from '../src/views.js';
import { type Action, actionBar } from './actions.js';
import { request } from './client.js';
import { type Child, element, fill, keyedList } from './dom.js';
import { drawGraph } from './graph.js';
import { badge, panel, quiet, time, values } from './parts.js';
import { pendingCards } from './pending.js';
import type { View } from './view.js';

export function pursuitView(caller: Caller, id: string): View {
  const path = `/pursuits/${id}`;
  const headline = element('p', { className: 'headline', role: 'status' });
  const cards = pendingCards(caller);
  const [blockers, graph] = [element('ul'), element('div', { className: 'graph', tabIndex: 0 })];
  const timeline = element('ol', { className: 'timeline' });
  const [inputs, outputs, controls] = [element('div'), element('div'), element('div')];
  const showHeadline = keyedList(headline, (parts: Headline) => element('span', {}, ...headlineOf(parts)));
  const showBlockers = keyedList(blockers, blockerRow);
  const showGraph = keyedList(graph, drawGraph);
  const showOutputs = keyedList(outputs, outputsOf);
  const showControls = keyedList(controls, (actions: Action[]) => actionBar(id, actions));
  const events: LoggedEvent[] = [];

  function addEntry({ event, text }: TimelineEntry): void {
    if (event.type === 'pursuit.started') fill(inputs, [values(event.inputs)]);
    timeline.append(element('li', {}, time(event.at), element('span', {}, text)));
    events.push(event);
  }

  return {
    title: id,
    nodes: [
      headline,
      cards.node,
      panel('Blockers', blockers),
      element(
        'div',
        { className: 'columns' },
        element('div', { className: 'stack' }, panel('Graph', graph), panel('Control', controls)),
        element(
          'div',
          { className: 'stack' },
          panel('Timeline', timeline),
          panel('Inputs', inputs),
          panel('Outputs', outputs),
        ),
      ),
    ],
    async refresh() {
      const entries = await request<TimelineEntry[]>(`${path}/log?after=${events.length}`);
      const pursuit = await request<PursuitView>(path);
      const { pursuitId, status, goal, problem, pending, observations } = pursuit;
      if (entries.length > 0) showGraph([await request<WorldGraph>(`${path}/graph`)]);
      for (const entry of entries) addEntry(entry);
      showHeadline([{ status, goal, problem }]);
      cards.show(pending.map((each) => ({ pursuitId, pending: each, call: callInDoubt(each, events) })));
      showBlockers(pursuit.blockers);
      showOutputs(observations.flatMap(producedBy));
      const actions = controlsFor(pursuit, caller);
      showControls(actions.length > 0 ? [actions] : []);
    },
  };
}

type Headline = Pick<PursuitView, 'status' | 'goal' | 'problem'>;
type Produced = { step: string; outputs: object };

function headlineOf({ status, goal, problem }: Headline): Child[] {
  const stopped = problem && element('span', { className: 'problem' }, `Stopped: ${problem}`);
  return [badge(status), `Goal: ${goalText(goal)}`, stopped];
}

function blockerRow({ affordance, condition, message, chain }: Blocker): HTMLElement {
  const subject = element('strong', {}, affordance ?? condition);
  return element('li', {}, subject, ` ${message}`, chain.length > 1 && quiet(chain.join(' needs ')));
}

function producedBy({ invocation, outputs, result }: Observation): Produced[] {
  const hasAny = result === 'SUCCESS' && isObject(outputs) && Object.keys(outputs).length > 0;
  return hasAny ? [{ step: invocation.affordance, outputs }] : [];
}

function outputsOf({ step, outputs }: Produced): HTMLElement {
  return element('div', {}, element('h3', {}, step), values(outputs));
}

function controlsFor({ status, task }: PursuitView, { scopes }: Caller): Action[] {
  const actions: Action[] = [];
  if (status === 'running' && !task && scopes.includes('start'))
    actions.push({ label: 'Resume if stopped', verb: 'resume' });
  if (!isEnded(status) && scopes.includes('cancel'))
    actions.push({ label: 'Cancel pursuit', verb: 'cancel', tone: 'danger' });
  return actions;
}
