// Links with a key after their #, which is never sent in a request and so is in no log.

import { setAddress } from './history.js';
import { t } from './language.js';
import { on } from './socket.js';
import { say } from './speech.js';
import { state } from './state.js';

export const CODE_LENGTH = 6;
export const SLIP_LENGTH = 9;
const KEY_LENGTH = 20;
/** How many symbols each part has. */
const LENGTHS = {
  answers: [CODE_LENGTH, KEY_LENGTH],
  class: [CODE_LENGTH, KEY_LENGTH],
  slip: [SLIP_LENGTH],
};
/** @typedef {keyof typeof LENGTHS} Kind */

/** @type {Map<Kind, (...parts: string[]) => unknown>} */
const followers = new Map();

/**
 * @param {Kind} kind
 * @param {(...parts: string[]) => unknown} follow
 */
export const onLink = (kind, follow) => followers.set(kind, follow);

/**
 * What to do about the private link in a text, if it has one. A full stop or a bracket after it is left out.
 * @param {string} text
 */
export function linkIn(text) {
  const [, name, ...parts] = text.match(/#([a-z]+)=?([a-zA-Z\d-]*)\.?([a-zA-Z\d-]*)/) ?? [];
  const [kind, follow] = [...followers].find(([it]) => it.startsWith(name)) ?? [];
  if (!kind || !follow) return null;
  if (LENGTHS[kind].every((length, at) => parts[at].replace(/-/g, '').length >= length))
    return () => follow(...parts);
  return () => say(t('That link was cut short. Please copy all of it, or ask for it again.'));
}

function check() {
  const follow = state.player && linkIn(location.hash);
  if (!follow) return;
  // The key leaves the address bar, where a projector would show it.
  setAddress();
  follow();
}
on('prompt', check);
addEventListener('hashchange', check);
