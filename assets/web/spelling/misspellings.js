// A class's wrong tries at one word, each marked where it goes wrong.

import { make } from '../core/dom.js';

/** @import { Misspelling } from '../types.js' */

/** @param {Misspelling} misspelling */
function item({ marked, count }) {
  // A screen reader passes over a mark, so it gets the brackets.
  const bracket = (/** @type {string} */ it) => make('span', 'unseen', it);
  const parts = marked
    .split(/[[\]]/)
    .map((it, at) =>
      at % 2 ? make('mark', '', bracket('['), new Text(it), bracket(']')) : new Text(it),
    );
  const word = make('bdi', '', ...parts);
  word.setAttribute('translate', 'no');
  return make('li', '', word, count > 1 ? make('small', '', ` ×${count}`) : '');
}

/** @param {Misspelling[]} all */
export const misspellingList = (all) => make('ul', 'misspellings', ...all.map(item));
