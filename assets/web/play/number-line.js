// The guesses of Warmer and Colder, on a line from 0 to the highest number.

import { $, make, show } from '../core/dom.js';
import { state, view } from '../core/state.js';

const MOST_SHOWN = 30;

/**
 * @param {string} className
 * @param {number} share How far along the line it is.
 * @param {string} label
 */
function at(className, share, label = '') {
  const element = make('span', className, make('b', '', label));
  element.style.left = `${100 * share}%`;
  return element;
}

view(
  () => [state.board],
  () => {
    const { game, turns = [], stretch } = state.board ?? {};
    show('number-line', game?.kind === 'warmer');
    if (game?.kind !== 'warmer' || !game.top) return;
    const { top } = game;
    const guesses = turns.slice(-MOST_SHOWN).map(({ guess, heat, right }, index, shown) => {
      const isLatest = index === shown.length - 1;
      const kind = right ? 'found' : heat;
      return at(
        `point at-${kind}${isLatest ? ' latest' : ''}`,
        +guess / top,
        isLatest ? guess : '',
      );
    });
    const left = at('stretch', (stretch?.low ?? 0) / top);
    left.style.width = `${stretch ? (100 * (stretch.high - stretch.low)) / top : 0}%`;
    left.hidden = !stretch;
    $('number-line').replaceChildren(left, at('end', 0, '0'), at('end', 1, `${top}`), ...guesses);
  },
);
