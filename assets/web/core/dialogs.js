// What all dialogs share: a way out, and a place for a refusal.

import { $, all, button, make } from './dom.js';
import { catchBack, onBack } from './history.js';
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

/** Answers whether any was open. */
export function closeDialogs() {
  const open = all('dialog[open]');
  for (const { id } of open) dialog(id).close();
  return open.length > 0;
}
onBack(closeDialogs);

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  complain('', $(id));
  dialog(id).showModal();
  catchBack();
}

/**
 * Opens a dialog with a part of the page in it, which goes back when it closes.
 * @param {string} id
 * @param {HTMLElement} part
 */
export function openWith(id, part) {
  if ($(id).contains(part)) return;
  const home = new Comment();
  part.replaceWith(home);
  $(id).append(part);
  $(id).addEventListener('close', () => home.replaceWith(part), { once: true });
  openDialog(id);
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
