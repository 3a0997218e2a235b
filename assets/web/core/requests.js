// Numbers each request and repeats it until the server confirms it, which acts on a number only once.

import { t } from './language.js';
import { line, on, post } from './socket.js';
import { roundId } from './state.js';
import { keptGuesses } from './storage.js';

/** @import { Request } from '../types.js' */
/** @typedef {{request: Request, settle?: (refusal: string) => void}} Unconfirmed */

/**
 * These name their round, so that the server does not apply a late one to the next.
 * @type {Request['type'][]}
 */
const FOR_ONE_ROUND = [
  'guess',
  'giveUp',
  'hint',
  'clue',
  'again',
  'end',
  'secret',
  'confirm',
  'length',
  'score',
  'answer',
  'reveal',
  'undo',
];

/** @type {Unconfirmed[]} */
let unconfirmed = keptGuesses.get() ?? [];
let lastId = 0;
let isCaughtUp = false;
let latest = Promise.resolve('');

export const latestOutcome = () => latest;

/** Those of the round that is being played. */
export const unconfirmedGuesses = () =>
  unconfirmed.flatMap(({ request }) =>
    request.type === 'guess' && request.roundId === roundId() ? request.text : [],
  );

/** What was typed outlasts a reload. */
const keep = () =>
  keptGuesses.set(unconfirmed.filter(({ request }) => ['guess', 'say'].includes(request.type)));

/**
 * Resolves to the refusal, which is empty if there was none.
 * @param {Request} request
 * @returns {Promise<string>}
 */
export function ask(request) {
  if (FOR_ONE_ROUND.includes(request.type)) request.roundId = roundId();
  latest = new Promise((settle) => {
    unconfirmed.push({ request, settle });
    if (line.isOpen && isCaughtUp) transmit(request);
    keep();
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
  keep();
  for (const { settle } of over) settle?.(refusal);
}

// It is the last of the state that follows a welcome.
on('prompt', () => {
  if (isCaughtUp) return;
  isCaughtUp = true;
  lastId = Math.max(lastId, ...unconfirmed.map(({ request }) => request.id ?? 0));
  for (const { request } of unconfirmed) transmit(request);
  keep();
});

on('welcome', (welcome) => {
  [lastId, isCaughtUp] = [welcome.lastId, false];
  if (!welcome.resumed) settleAll(() => true, t("That didn't reach the server. Please try again."));
});
on('done', ({ id }) => settleAll(({ request }) => request.id === id, ''));
on('refused', ({ id, text }) => settleAll(({ request }) => request.id === id, text));
on('error', ({ id }) =>
  settleAll(({ request }) => request.id === id, t("I couldn't use that. Is it too long?")),
);
