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
const blanks = () => known().filter((it) => !it).length;

/**
 * With nothing in each place that is known.
 * @param {string[]} typed
 */
function inBlanks([...typed]) {
  return known().map((it) => (it ? '' : (typed.shift() ?? '')));
}

/** A child may type the whole word, or only what is missing. It is the word as long as it looks like it. */
function asTiles() {
  const typed = symbols().slice(0, MOST_TILES);
  const isWord = typed.every((it, at) => plain(known()[at] ?? it) === plain(it));
  return isWord || typed.length > blanks() ? typed : inBlanks(typed);
}

function wholeGuess() {
  const typed = symbols();
  if (!typed.length || typed.length !== blanks()) return guessField.value.trim();
  return inBlanks(typed)
    .map((it, at) => it || known()[at])
    .join('');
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
  if (unconfirmedGuesses().includes(text)) return say(t('That guess is on its way already.'));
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
addEventListener('close', takeFocus, { capture: true });
addEventListener(
  'toggle',
  ({ target }) =>
    target instanceof HTMLDetailsElement &&
    !target.open &&
    target.contains(document.activeElement) &&
    takeFocus(),
  { capture: true },
);
