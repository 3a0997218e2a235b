// Draws guesses, each with its cows and bulls.

import { face, make, verbatim } from '../core/dom.js';
import { state } from '../core/state.js';

/** @import { Turn } from '../types.js' */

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

/**
 * @param {HTMLElement[]} tiles
 * @param {string} script Any text in the word's alphabet.
 */
export function word(tiles, script) {
  const element = Object.assign(picture(tiles, 'tiles'), { dir: direction(script) });
  element.setAttribute('translate', 'no');
  return element;
}

/**
 * @param {Turn} turn
 * @param {boolean} isBrief Leaves out the words that the faces repeat.
 */
export function row(
  { guess, right, cows = 0, bulls = 0, heat, marks = [], marked, text },
  isBrief = false,
) {
  const tiles = [...guess].map((symbol, at) => {
    const element = tile(symbol, marks[at]);
    if (marks[at] && marks[at] !== 'no' && !right && !isBrief) element.append(face(marks[at]));
    return element;
  });
  const faces = [...Array(cows).fill('cow'), ...Array(bulls).fill('bull')].map(face);
  const words = isBrief && !heat ? (right ? '✓' : '') : text;
  const score = [make('span', '', ...faces), make('span', heat ? `heat ${heat}` : 'words', words)];
  const sentence = make(
    'span',
    'unseen',
    verbatim(guess),
    `: ${text}${marked && !right ? `. ${marked}` : ''}`,
  );
  return make('li', right ? 'right' : '', word(tiles, guess), picture(score, 'score'), sentence);
}
