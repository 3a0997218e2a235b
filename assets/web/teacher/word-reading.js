// Has the server read and judge a list. What a lost connection swallows is asked again.

import { t } from '../core/language.js';
import { ask } from '../core/requests.js';
import { on, post } from '../core/socket.js';

/** @import { Messages, Request } from '../types.js' */

/** A little under the server's bound on a message. */
const MOST_BYTES = 250_000;
const TOO_LARGE = t('That is too large for a word list. Copy only its words, and paste them here.');

/** @type {Messages['words'] | string | null} */
let reply = null;
on('words', (list) => (reply = list));
for (const type of /** @type {const} */ (['refused', 'error']))
  on(type, ({ id, text }) => id === null && (reply ??= text));

/**
 * Resolves to the list or to the refusal. A file has no id, so a numbered ping tells when it is through.
 * @param {(Request | Blob)[]} messages
 * @returns {Promise<Messages['words'] | string>}
 */
export async function exchange(...messages) {
  const size = (/** @type {Request | Blob} */ it) =>
    (it instanceof Blob ? it : new Blob([JSON.stringify(it)])).size;
  if (messages.some((it) => size(it) > MOST_BYTES)) return TOO_LARGE;
  for (reply = null; reply === null; await ask({ type: 'ping' }))
    for (const message of messages) post(message);
  return reply;
}

/** @type {Set<() => Promise<void>>} */
const due = new Set();
let working = Promise.resolve();

/**
 * Jobs take turns, since replies do not say what they answer. One that waits already is not done twice.
 * @param {() => Promise<void>} job
 */
export function inTurn(job) {
  if (due.has(job)) return;
  due.add(job);
  working = working.then(() => {
    due.delete(job);
    return job();
  });
}

export async function allDone() {
  for (let awaited; awaited !== working;) await (awaited = working);
}
