// The player's own marks on letters. They never leave this browser.

import { plain } from './board.js';
import { $, all, show } from '../core/dom.js';
import { guessField } from './guessing.js';
import { t } from '../core/language.js';
import { on } from '../core/socket.js';
import { announce, say } from '../core/speech.js';
import { currentRound, redraw, state, view } from '../core/state.js';
import { keptMarks } from '../core/storage.js';

/** @type {Record<string, string>} */
export const MARK_NAMES = {
  '': t('no mark'),
  out: t('marked out'),
  in: t('marked in'),
  placed: t('marked placed'),
};
const MARKS = Object.keys(MARK_NAMES);
/** @type {Record<string, string>} */
const NONE = {};
const ROUNDS_KEPT = 20;
let kept = keptMarks.get() ?? [];
/** While it is held, keys mark their letters, which is the way for a keyboard or a screen reader. */
let isHeld = false;

const hasPencil = () =>
  state.prompt?.expects === 'guess' &&
  state.board?.level === 'normal' &&
  state.board.game.kind !== 'warmer';

export const marks = () =>
  (hasPencil() && kept.find(({ round }) => round === currentRound())?.marks) || NONE;
export const holdsPencil = () => isHeld && hasPencil();

/** @param {string} symbol */
export function mark(symbol) {
  const next = MARKS[MARKS.indexOf(marks()[plain(symbol)] ?? '') + 1] ?? '';
  const own = { round: currentRound(), marks: { ...marks(), [plain(symbol)]: next } };
  kept = [own, ...kept.filter(({ round }) => round !== own.round)].slice(0, ROUNDS_KEPT);
  keptMarks.set(kept);
  redraw();
  announce(`${symbol}: ${MARK_NAMES[next]}`);
}

/** @param {ParentNode} within */
export function drawMarks(within) {
  for (const it of all('[data-symbol]', within))
    it.dataset.pencil = marks()[it.dataset.symbol ?? ''] ?? '';
}

view(
  () => [hasPencil(), isHeld],
  () => {
    isHeld &&= hasPencil();
    for (const id of ['pencil', 'pencil-tip']) show(id, hasPencil());
    $('pencil').setAttribute('aria-pressed', `${isHeld}`);
    $('play').classList.toggle('has-pencil', hasPencil());
  },
);

$('board').onclick = ({ target }) => {
  const symbol = target instanceof HTMLElement && target.dataset.symbol;
  if (symbol && hasPencil()) mark(symbol);
};

$('pencil').onclick = () => {
  isHeld = !isHeld;
  say(
    isHeld
      ? t('Now each key marks: out, in, placed. Press the pencil to guess again.')
      : t('Your guess?'),
  );
  guessField.focus({ preventScroll: true });
  redraw();
};

guessField.addEventListener('beforeinput', (event) => {
  if (!holdsPencil() || !/^[\p{L}\d]$/u.test(event.data ?? '')) return;
  event.preventDefault();
  mark(event.data?.toLowerCase() ?? '');
});

on('notice', ({ kind }) => kind === 'began' && (isHeld = false));
// Another tab may have had the round since.
on('board', () => (kept = keptMarks.get() ?? kept));
