import { setToken } from './client.js';
import { element } from './dom.js';
import { field, quiet } from './parts.js';

export function signInForm(reason: string, onToken: () => void): HTMLElement {
  const token = element('input', {
    type: 'password',
    required: true,
    autofocus: true,
    autocomplete: 'current-password',
  });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    setToken(token.value);
    onToken();
  };
  return element(
    'form',
    { className: 'panel stack sign-in', onsubmit },
    element('h1', {}, 'Sign in to Grail'),
    quiet('Enter your token, or open the link that "grail serve" printed.'),
    field('Token', token),
    element('button', { className: 'primary' }, 'Sign in'),
    reason && element('p', { className: 'problem', role: 'alert' }, reason),
  );
}
