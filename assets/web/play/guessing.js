// The guess that is being made. Its field is the one place that holds it, and tiles show it.

import { UNSCORED, tile, word } from './board.js';
import { $, $form, field, onSubmit, show } from '../core/dom.js';
import { showLatest } from './fit.js';
import { t } from '../core/language.js';
import { ask } from '../core/requests.js';
import { on } from '../core/socket.js';
import { say } from '../core/speech.js';
import { awaited, isSpelling, lengthOf, redraw, state, view } from '../core/state.js';

const MOST_TILES = 40;
export const guessField = field($form('guess-form'), 'text');

/** The board shows a list's article and marks by itself, whether they are typed or not. */
function symbols(text = guessField.value) {
  if (isSpelling()) return [...text.trimStart().normalize()];
  const typed = text.trimStart().toLowerCase().normalize().replace('’', "'");
  const shape = state.board?.shape?.toLowerCase();
  if (!shape) return [...typed.trimEnd()];
  const [article] = shape.split('_');
  return [...typed.slice(typed.startsWith(article) ? article.length : 0).replace(UNSCORED, '')];
}
const isSelected = () => guessField.selectionStart !== guessField.selectionEnd;

function draw() {
  const { game, placed = [], keyboard, turns = [], shape } = state.board ?? {};
  const typed = symbols().slice(0, MOST_TILES);
  const places = Array.from(
    { length: Math.max(lengthOf(game) ?? 1, typed.length) },
    (_, at) => typed[at] ?? placed[at] ?? '',
  );
  const tiles = places.map((it, at) => tile(it, typed[at] ? 'typed' : it && 'bull known'));
  const script = keyboard?.keys ?? [...places, turns[0]?.guess].join();
  $('placed').replaceChildren(word(tiles, script, shape));
  $('placed').className = isSelected() ? 'selected' : '';
  const letters = places.map((it) => it.trim() || t('blank')).join(', ');
  $('placed').setAttribute('aria-label', t('So far: {letters}', { letters }));
  show('placed', awaited() === 'guess' && game);
}
view(() => [state.board, state.prompt, awaited()], draw);
guessField.addEventListener('input', () => {
  draw();
  showLatest();
});

/**
 * @param {string} text
 * @param {boolean} isOffer The next letter replaces it.
 */
export function fill(text, isOffer = false) {
  guessField.value = text;
  if (isOffer) guessField.select();
  draw();
}

/** @param {string} symbol */
export function add(symbol) {
  const game = state.board?.game;
  const most = game?.kind === 'warmer' ? `${game.top}`.length : (game?.length ?? MOST_TILES);
  const kept = isSelected() ? '' : guessField.value;
  if (symbols(kept).length < most) fill(kept + symbol);
  showLatest();
}

export const erase = () => fill(isSelected() ? '' : symbols().slice(0, -1).join(''));

onSubmit('guess-form', async () => {
  const text = guessField.value.trim();
  fill('');
  guessField.focus({ preventScroll: true });
  if (!text) return;
  redraw();
  const refusal = await ask({ type: 'guess', text });
  if (!refusal) return;
  say(refusal);
  // Someone who taps can only have made it too short, and goes on from there.
  if (!guessField.value) fill(text, guessField.inputMode !== 'none');
});

on('hint', ({ guess }) => fill(guess, true));
on('notice', ({ kind }) => kind === 'began' && fill(''));
on('results', () => fill(''));

// A real keyboard needs no click on the field first.
addEventListener('keydown', ({ key, target, ctrlKey, metaKey }) => {
  const isTyping = /^[\p{L}\d]$|^Backspace$/u.test(key) && !ctrlKey && !metaKey;
  const isIdle = target === document.body || target === $('scroller');
  const isNear = isIdle || (target instanceof Node && $('aids').contains(target));
  if (awaited() === 'guess' && ((isTyping && isNear) || (key === 'Enter' && isIdle)))
    guessField.focus({ preventScroll: true });
});
