// Draws guesses, each with its cows and bulls.

import { face, make } from './dom.js';

/** @import { Turn } from './types.js' */

/**
 * @param {string} symbol
 * @param {string} mark
 */
export function tile(symbol, mark = '') {
  return make('span', `tile ${mark}`, ...(symbol ? [symbol] : []));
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
    `${guess}: ${text}${marked && !right ? `. ${marked}` : ''}`,
  );
  return make(
    'li',
    right ? 'right' : '',
    picture(tiles, 'tiles'),
    picture(score, 'score'),
    sentence,
  );
}
