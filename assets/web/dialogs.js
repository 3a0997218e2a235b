// What all dialogs share: a way out, and a place for a refusal.

import { $, all, button, cast, make } from './dom.js';
import { act, complain } from './speech.js';

/** @import { Request } from './types.js' */

/** @param {string} id */
export const dialog = (id) => cast($(id), HTMLDialogElement);

/** @param {string} id */
export function openDialog(id) {
  for (const other of all('dialog[open]')) dialog(other.id).close();
  complain('', $(id));
  dialog(id).showModal();
}

/**
 * Sends the requests in turn, and closes the dialog unless one is refused.
 * @param {string} id
 * @param {Request[]} requests
 */
export async function finish(id, ...requests) {
  for (const request of requests) if (!(await act(request, $(id)))) return false;
  dialog(id).close();
  return true;
}

for (const element of all('dialog')) {
  const close = button('Close', () => dialog(element.id).close());
  const problem = make('p', 'problem');
  close.className = 'close';
  problem.setAttribute('role', 'alert');
  element.querySelector('h2')?.after(close, problem);
}
