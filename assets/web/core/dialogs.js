// What all dialogs share: a way out, and a place for a refusal.

import { $, all, button, make } from './dom.js';
import { t } from './language.js';
import { agrees } from './losses.js';
import { actAsAgreed, complain } from './speech.js';

/** @import { Request } from '../types.js' */

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ ($(id));

/** @param {string} id */
export const isOpen = (id) => $(id).hasAttribute('open');

/**
 * Safari has dialogs only from 15.4.
 * @param {HTMLElement} element
 */
function imitateDialog(element) {
  element.setAttribute('role', 'dialog');
  element.classList.add('imitation');
  element.addEventListener('keydown', ({ key }) => key === 'Escape' && close());
  const close = () => {
    element.removeAttribute('open');
    element.dispatchEvent(new Event('close'));
  };
  const showModal = () => {
    element.setAttribute('open', '');
    all('.close', element)[0].focus();
  };
  Object.assign(element, { showModal, close });
}

export function closeDialogs() {
  for (const open of all('dialog[open]')) dialog(open.id).close();
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  complain('', $(id));
  dialog(id).showModal();
}

/**
 * Sends the requests in turn, and closes the dialog unless one is refused.
 * @param {string} id
 * @param {Request[]} requests
 */
export async function finish(id, ...requests) {
  if (!agrees(...requests)) return false;
  for (const request of requests) if (!(await actAsAgreed(request, $(id)))) return false;
  dialog(id).close();
  return true;
}

for (const element of all('dialog')) {
  if (!('showModal' in element)) imitateDialog(element);
  const close = button(t('Close'), () => dialog(element.id).close());
  const [head, problem] = [make('div', 'head'), make('p', 'problem')];
  const [title] = all('h2', element);
  close.className = 'close';
  problem.setAttribute('role', 'alert');
  title.replaceWith(head, problem);
  head.append(title, close);
}
