// The page's own keyboard, which shows what the scores prove about each letter.

import { direction, plain } from './board.js';
import { $, all, button, face, make, show } from '../core/dom.js';
import { add, erase, guessField } from './guessing.js';
import { t } from '../core/language.js';
import { MARK_NAMES, drawMarks, holdsPencil, mark, marks } from './pencil.js';
import { on, post } from '../core/socket.js';
import { isGuessing, isSpelling, redraw, state, view } from '../core/state.js';
import { hasTouch } from '../core/taps.js';

/** More accents than this take turns with the other letters. */
const ACCENTS_IN_A_ROW = 8;
const MOST_TRIED = 30;
/** @type {Record<string, string>} */
const PROOFS = { out: t('out'), maybe: t('maybe'), in: t('in') };
const guessButton = $('guess');
/** @type {Record<string, string>} */
let proofs = {};
let asking = 0;
let showsAccents = false;
let isShifted = false;
let wantsDevice = false;

/**
 * @param {string[]} symbols
 * @param {number} count
 */
function inRows(symbols, count) {
  const width = Math.ceil(symbols.length / count);
  return Array.from({ length: count }, (_, at) =>
    symbols.slice(at * width, (at + 1) * width).join(''),
  );
}

const hasAlphabet = () => state.board?.game.kind !== 'words' || !!state.board.keyboard;
const hasManyAccents = () => [...(state.board?.keyboard?.accents ?? '')].length > ACCENTS_IN_A_ROW;
/** A device's own keyboard would offer the spelling. */
const mayUseDevice = () => hasTouch && hasAlphabet() && isGuessing() && !isSpelling();
const isTapping = () => hasTouch && hasAlphabet() && (!wantsDevice || isSpelling());

function layout() {
  const { game, keyboard } = state.board ?? {};
  if (!game) return [];
  if (game.kind !== 'words')
    return inRows([...'0123456789'.slice(0, game.kind === 'digits' ? game.colors : 10)], 2);
  if (!keyboard) {
    const tried = Object.keys(proofs).slice(-MOST_TRIED);
    return inRows(tried, Math.ceil(tried.length / 10));
  }
  const { keys, accents } = keyboard;
  if (!hasManyAccents()) return [accents, ...keys.split(' ')].filter(Boolean);
  return showsAccents ? inRows([...accents], 3) : keys.split(' ');
}

/**
 * They are no stops for Tab, since a real keyboard has them all.
 * @param {string} className
 * @param {string} label
 * @param {Node} picture
 * @param {() => void} press
 */
function key(className, label, picture, press) {
  const element = Object.assign(button('', press, picture), { className, tabIndex: -1 });
  element.setAttribute('aria-label', label);
  return element;
}

/** @param {boolean} shown */
function showAccents(shown) {
  showsAccents = shown;
  redraw();
}

/** @param {string} letter */
function letterKey(letter) {
  const symbol = isShifted && isSpelling() && letter !== 'ß' ? letter.toUpperCase() : letter;
  const element = key('key', symbol, new Text(symbol), () => {
    (holdsPencil() ? mark : add)(symbol);
    isShifted = false;
    showAccents(false);
  });
  element.dataset.symbol = plain(symbol);
  element.setAttribute('translate', 'no');
  return element;
}

/** Every spelling has these, whether it needs them or not. */
function spellingKeys() {
  const shift = key('wide', t('Capital'), new Text('⇧'), () => {
    isShifted = !isShifted;
    redraw();
  });
  shift.setAttribute('aria-pressed', `${isShifted}`);
  const marks = [
    key('', t('Apostrophe'), new Text("'"), () => add("'")),
    key('', t('Hyphen'), new Text('-'), () => add('-')),
    key('space', t('Space'), new Text('␣'), () => add(' ')),
  ];
  return make('div', '', shift, ...marks);
}

view(
  () => [
    layout().join(),
    isSpelling(),
    isShifted,
    isTapping(),
    state.board?.game.kind,
    JSON.stringify(state.board?.keyboard),
  ],
  () => {
    const isWords = state.board?.game.kind === 'words';
    const rows = layout().map((symbols) => make('div', '', ...[...symbols].map(letterKey)));
    if (hasManyAccents()) {
      const sample = showsAccents ? state.board?.keyboard?.keys : state.board?.keyboard?.accents;
      const label = showsAccents ? t('Other letters') : t('Accents');
      const more = () => showAccents(!showsAccents);
      const first = `${sample?.replace('ß', '')[0]}…`;
      rows[1].append(key('wide', `${label}: ${first}`, new Text(first), more));
    }
    if (isSpelling() && hasAlphabet()) rows.push(spellingKeys());
    const backspace = key('wide', t('Backspace'), face('erase-icon'), erase);
    if (isTapping() && isWords) rows[rows.length - 1].prepend(backspace);
    else if (isTapping()) rows[0]?.append(backspace);
    ((isTapping() && rows[rows.length - 1]) || $('guess-entry')).append(guessButton);
    $('keys').replaceChildren(...rows);
    $('keys').dir = direction(layout().join());
    $('keys').className = isWords ? '' : 'pad';
    $('guess-form').className = isTapping() ? 'tapping' : wantsDevice ? 'typing' : '';
    guessField.inputMode = isTapping() ? 'none' : isWords ? 'text' : 'numeric';
  },
);

view(
  () => [layout().join(), isTapping(), state.board, proofs, marks()],
  () => {
    drawMarks($('keys'));
    for (const it of all('.key')) {
      const { symbol = '', pencil } = it.dataset;
      it.dataset.proof = proofs[symbol] ?? '';
      const parts = [it.textContent, PROOFS[proofs[symbol]], pencil && MARK_NAMES[pencil]];
      it.setAttribute('aria-label', parts.filter(Boolean).join(', '));
    }
  },
);

// The focus stays in the field, so that Enter guesses.
$('keys').onmousedown = (event) => {
  event.preventDefault();
  guessField.focus({ preventScroll: true });
};

view(
  () => [mayUseDevice()],
  () => show('device-keys', mayUseDevice()),
);

// A phone brings its keyboard up only for a focus that comes with a tap.
$('device-keys').onclick = () => {
  wantsDevice = !wantsDevice;
  $('device-keys').setAttribute('aria-pressed', `${wantsDevice}`);
  guessField.blur();
  guessField.inputMode = wantsDevice ? 'text' : 'none';
  guessField.focus();
  redraw();
};

const knowsSomething = () =>
  isGuessing() &&
  !isSpelling() &&
  state.board?.game.kind !== 'warmer' &&
  (state.board?.guesses || state.board?.placed.length);

view(
  () => [state.board, state.prompt],
  () => {
    clearTimeout(asking);
    // A team's guesses come in bursts, and one answer does for them all.
    if (knowsSomething())
      asking = setTimeout(() => post({ type: 'letters' }), state.room ? 200 : 0);
  },
);

on('letters', ({ present, unsure, absent }) => {
  const groups = Object.entries({ out: absent, maybe: unsure, in: present });
  const proved = groups.flatMap(([proof, symbols]) => symbols.map((it) => [it, proof]));
  if (knowsSomething()) proofs = Object.fromEntries(proved);
});
on(
  'board',
  ({ board }) => (board?.guesses && board.kind !== 'daily' && !board.toSpell) || (proofs = {}),
);
