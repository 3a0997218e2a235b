// Numbers each request and repeats it until the server confirms it, which acts on a number only once.

import { t } from './language.js';
import { line, on, post } from './socket.js';
import { keptGuesses } from './storage.js';

/** @import { Request } from './types.js' */
/** @typedef {{request: Request, round?: string, settle?: (refusal: string) => void}} Unconfirmed */

/** @type {Unconfirmed[]} */
let unconfirmed = keptGuesses.get() ?? [];
let lastId = 0;
let isCaughtUp = false;
let latest = Promise.resolve('');

export const latestOutcome = () => latest;

export const unconfirmedGuesses = () =>
  unconfirmed.filter(({ request }) => request.type === 'guess');

/**
 * Resolves to the refusal, which is empty if there was none.
 * @param {Request} request
 * @param {string} [round] The only round in which it makes sense.
 * @returns {Promise<string>}
 */
export function ask(request, round) {
  latest = new Promise((settle) => {
    unconfirmed.push({ request, round, settle });
    if (line.isOpen && isCaughtUp) transmit(request);
    keptGuesses.set(unconfirmedGuesses());
  });
  return latest;
}

/** @param {Request} request */
function transmit(request) {
  request.id ??= ++lastId;
  post(request);
}

/**
 * @param {(entry: Unconfirmed) => boolean} isOver
 * @param {string} refusal
 */
function settleAll(isOver, refusal) {
  const over = unconfirmed.filter(isOver);
  unconfirmed = unconfirmed.filter((entry) => !over.includes(entry));
  keptGuesses.set(unconfirmedGuesses());
  for (const { settle } of over) settle?.(refusal);
}

/**
 * For once the state has come after a welcome. A guess must not count in a later round.
 * @param {string} round
 */
export function catchUp(round) {
  if (isCaughtUp) return;
  isCaughtUp = true;
  const isStale = (/** @type {Unconfirmed} */ entry) =>
    entry.round !== undefined && entry.round !== round;
  settleAll((entry) => isStale(entry) && (entry.request.id ?? Infinity) <= lastId, '');
  settleAll(isStale, t('That round ended before your guess arrived.'));
  lastId = Math.max(lastId, ...unconfirmed.map(({ request }) => request.id ?? 0));
  for (const { request } of unconfirmed) transmit(request);
  keptGuesses.set(unconfirmedGuesses());
}

on('welcome', (welcome) => {
  [lastId, isCaughtUp] = [welcome.lastId, false];
  if (!welcome.resumed) settleAll(() => true, t("That didn't reach the server. Please try again."));
});
on('done', ({ id }) => settleAll(({ request }) => request.id === id, ''));
on('refused', ({ id, text }) => settleAll(({ request }) => request.id === id, text));
on('error', ({ id }) =>
  settleAll(({ request }) => request.id === id, t("I couldn't use that. Is it too long?")),
);
