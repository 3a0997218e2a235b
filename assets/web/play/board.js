// Draws guesses, each with its cows and bulls.

import { face, make, verbatim } from '../core/dom.js';
import { state } from '../core/state.js';

/** @import { Fit, Turn } from '../types.js' */

/** These are scored as their usual forms. */
const [OTHER_FORMS, USUAL_FORMS] = ['ςάέήίϊΐόύϋΰώךםןףץ', 'σαεηιιιουυυωכמנפצ'];

/** @param {string} symbol */
export const plain = (symbol) =>
  symbol && state.board?.keyboard?.plain?.includes(symbol)
    ? symbol.normalize('NFD')[0]
    : (USUAL_FORMS[[...OTHER_FORMS].indexOf(symbol)] ?? symbol);

/** @param {string} text */
export const direction = (text) =>
  /[\p{Script=Hebrew}\p{Script=Arabic}]/u.test(text) ? 'rtl' : 'ltr';

/**
 * @param {string} symbol
 * @param {string} mark
 */
export function tile(symbol, mark = '') {
  const element = make('span', `tile ${mark}`, ...(symbol ? [new Text(symbol)] : []));
  element.dataset.symbol = plain(symbol);
  return element;
}

/**
 * A screen reader gets the row as one sentence instead.
 * @param {Node[]} children
 * @param {string} className
 */
function picture(children, className) {
  const element = make('span', className, ...children);
  element.setAttribute('aria-hidden', 'true');
  return element;
}

/** In a list's word these are shown, but neither typed as tiles nor scored. */
export const UNSCORED = /[-'’ ]/g;

/**
 * @param {HTMLElement[]} tiles
 * @param {string} script Any text in the word's alphabet.
 * @param {string} shape It has a _ for each tile, among any article and marks.
 */
export function word(tiles, script, shape = '') {
  const between = shape.split('_');
  // A long phrase is broken between its words.
  const groups = [make('span', 'tiles')];
  for (const [at, unscored] of between.entries()) {
    if (unscored) groups[groups.length - 1].append(make('span', 'unscored', new Text(unscored)));
    if (at && unscored.endsWith(' ')) groups.push(make('span', 'tiles'));
    groups[groups.length - 1].append(...tiles.slice(at, at + 1));
  }
  const children = shape && between.length === tiles.length + 1 ? groups : tiles;
  const element = Object.assign(picture(children, 'tiles'), { dir: direction(script) });
  element.setAttribute('translate', 'no');
  return element;
}

/** @type {Record<Fit, string>} */
const FITS = {
  right: 'bull',
  misplaced: 'cow',
  wrong: 'no',
  extra: 'extra',
  missing: '',
  accent: 'near',
  capital: 'near',
};

/**
 * A try at a spelling. What is missing is an empty tile.
 * @param {Turn} turn
 */
function linedUp({ guess, lineup = [], right, text, marked }) {
  const tiles = lineup.map(([symbol, fit]) => tile(fit === 'missing' ? '' : symbol, FITS[fit]));
  const sentence = make('span', 'unseen', verbatim(guess), `: ${right ? text : marked}`);
  return make('li', right ? 'right' : '', word(tiles, guess), sentence);
}

/**
 * @param {Turn} turn
 * @param {boolean} isBrief Leaves out the words that the faces repeat.
 * @param {string} [shape]
 */
export function row(turn, isBrief = false, shape) {
  if (turn.lineup) return linedUp(turn);
  const {
    guess,
    spelling = guess,
    right,
    cows = 0,
    bulls = 0,
    heat,
    marks = [],
    marked,
    text,
  } = turn;
  // The last letters of a win are its tiles, with their capitals.
  const written = [...spelling];
  const isScored = (/** @type {number} */ at) => spelling === guess || written[at].search(UNSCORED);
  const places = [...written.keys()].filter(isScored).slice(-[...guess].length);
  if (spelling !== guess)
    shape = written.map((it, at) => (places.includes(at) ? '_' : it)).join('');
  const tiles = [...guess].map((symbol, at) => {
    const element = tile(symbol, marks[at]);
    element.textContent = written[places[at]];
    if (marks[at] && marks[at] !== 'no' && !right && !isBrief) element.append(face(marks[at]));
    return element;
  });
  const faces = [...Array(cows).fill('cow'), ...Array(bulls).fill('bull')].map(face);
  const words = isBrief && !heat ? (right ? '✓' : '') : text;
  const score = [make('span', '', ...faces), make('span', heat ? `heat ${heat}` : 'words', words)];
  const sentence = make(
    'span',
    'unseen',
    verbatim(spelling),
    `: ${text}${marked && !right ? `. ${marked}` : ''}`,
  );
  return make(
    'li',
    right ? 'right' : '',
    word(tiles, guess, shape),
    picture(score, 'score'),
    sentence,
  );
}
