// Fits the play card to the screen, so that only its board ever scrolls.

import { $, all } from '../core/dom.js';
import { state, view } from '../core/state.js';

/** The page's own margin, under the card. */
const BELOW = 10;
const LEAST_SIDEWAYS = 500;

/** The end of the board, or the top of a round's results, or before any guess that of the rules. */
export function showLatest() {
  const isBlank = !$('placed').hidden && $('look').hidden && !all('#scroller .board li').length;
  const top = $('results').hidden ? isBlank && $('rules-text') : $('results');
  $('scroller').scrollTop = top ? top.offsetTop : $('scroller').scrollHeight;
}

function fit() {
  const card = $('play');
  const space =
    document.documentElement.clientHeight - card.getBoundingClientRect().top - scrollY - BELOW;
  const isWide = card.offsetWidth > Math.max(LEAST_SIDEWAYS, 1.2 * space);
  card.style.setProperty('--space', `${Math.floor(space)}px`);
  card.classList.toggle('tall', !!state.board);
  card.classList.toggle('sideways', !!state.board && isWide);
}

// After the other views, any of which may have put something above the card.
view(
  () => [{}],
  () => queueMicrotask(fit),
);
view(
  () => [state.board, state.results, state.prompt],
  () => queueMicrotask(showLatest),
);
addEventListener('resize', fit);
new ResizeObserver(showLatest).observe($('scroller'));
