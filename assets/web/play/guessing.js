// The guess that is being made. Its field is the one place that holds it, and tiles show it.

import { UNSCORED, plain, row, tile, word } from './board.js';
import { $, $form, all, field, onSubmit, show } from '../core/dom.js';
import { showLatest } from './fit.js';
import { t } from '../core/language.js';
import { ask, unconfirmedGuesses } from '../core/requests.js';
import { line, on } from '../core/socket.js';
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

/** The letters that clues or marks have shown. */
const known = () => (isSpelling() ? [] : (state.board?.placed ?? []));

/** For each tile, what has been typed for it. A child may type the whole word, or only its blanks. */
function asTiles() {
  const [typed, places] = [symbols().slice(0, MOST_TILES), known()];
  const blanks = places.filter((it) => !it).length;
  const agrees = typed.every((it, at) => plain(places[at] ?? it) === plain(it));
  // "lok" fills _o__, since doubled letters are common, but hardly ever at the start.
  const isWhole = typed.length > blanks || (agrees && (typed.length < blanks || places[0]));
  return isWhole ? typed : places.map((it) => (it ? '' : (typed.shift() ?? '')));
}

/** It is what the tiles show, once known letters fill the rest of them. */
function wholeGuess() {
  const [typed, text] = [asTiles(), guessField.value.trim()];
  const tiles = known().map((it, at) => typed[at] || it);
  return text && symbols().length < tiles.length && tiles.every(Boolean) ? tiles.join('') : text;
}

function draw() {
  const { game, placed = [], keyboard, turns = [], shape } = state.board ?? {};
  const typed = asTiles();
  const places = Array.from(
    { length: Math.max(lengthOf(game) ?? 1, typed.length) },
    (_, at) => typed[at] || (placed[at] ?? ''),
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
  const [typed, text] = [guessField.value.trim(), wholeGuess()];
  fill('');
  guessField.focus({ preventScroll: true });
  if (!text) return;
  const isSame = (/** @type {string} */ it) => symbols(it).join() === symbols(text).join();
  if (unconfirmedGuesses().some(isSame)) return say(t('That guess is on its way already.'));
  redraw();
  const refusal = await ask({ type: 'guess', text });
  if (!refusal) return;
  say(refusal);
  // Someone who taps can only have made it too short, and goes on from there.
  if (!guessField.value) fill(typed, guessField.inputMode !== 'none');
});

view(
  () => [unconfirmedGuesses().join('\n'), line.isOpen],
  () => {
    const text = line.isOpen ? t('On its way…') : t('Waiting to be sent');
    const rows = unconfirmedGuesses().map((it) => row({ guess: it.slice(0, MOST_TILES), text }));
    $('pending').replaceChildren(...rows);
    if (rows.length) showLatest();
  },
);

on('hint', ({ guess }) => fill(guess, true));
on('notice', ({ kind }) => kind === 'began' && fill(''));
on('results', () => fill(''));

function takeFocus() {
  if (awaited() === 'guess' && !all('dialog[open]').length)
    guessField.focus({ preventScroll: true });
}

// A real keyboard needs no click on the field first.
addEventListener('keydown', ({ key, target, ctrlKey, metaKey }) => {
  if (!(target instanceof Element) || target.matches('input, select, textarea')) return;
  const isTyping = /^[\p{L}\d]$|^Backspace$/u.test(key) && !ctrlKey && !metaKey;
  if (isTyping || (key === 'Enter' && !target.matches('button, summary, a'))) takeFocus();
});

// Or Enter would open it again.
function afterClosing() {
  if (awaited() === 'again' && !all('dialog[open]').length)
    $('again').focus({ preventScroll: true });
  takeFocus();
}
addEventListener('close', afterClosing, { capture: true });
addEventListener(
  'toggle',
  ({ target }) =>
    target instanceof HTMLDetailsElement &&
    !target.open &&
    target.contains(document.activeElement) &&
    afterClosing(),
  { capture: true },
);
