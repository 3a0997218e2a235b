// A look back at a round, with a chart of how the secrets narrowed.

import { row } from '../play/board.js';
import { dialog, isOpen, openDialog } from '../core/dialogs.js';
import { $, make, show, write } from '../core/dom.js';
import { t } from '../core/language.js';
import { on } from '../core/socket.js';
import { act } from '../core/speech.js';
import { hasPegs, state, view } from '../core/state.js';
import { shownCode } from '../core/storage.js';

/** The pupil whose round a teacher has asked for. */
let pupil = '';

/**
 * @param {string} name Empty for the player's own.
 * @param {HTMLElement} [place] For a refusal.
 */
export function review(name, place) {
  pupil = name;
  return act({ type: 'review', name: name || null }, place);
}

$('open-review').onclick = () => review('');
$('project-review').onclick = async () => {
  const request = { name: pupil, show: true };
  if (await act({ type: 'review', ...request }, $('review')))
    write('project-review', t('It is on the projector, without the name'));
};

view(
  () => [state.board, state.prompt, state.room, state.results],
  () => {
    const { board, prompt, room, results } = state;
    const isOver = room
      ? results && room.mayReview
      : prompt?.expects === 'again' && board?.kind !== 'reverse';
    show('open-review', isOver && board?.guesses);
    if (room?.stage === 'playing' && isOpen('review')) dialog('review').close();
  },
);

/**
 * Its length goes by the logarithm, so that each halving shortens it as much.
 * @param {number} secrets
 * @param {number} most
 */
function bar(secrets, most) {
  const element = make('i', 'bar');
  element.style.width = `${(100 * Math.log(2 * secrets)) / Math.log(2 * most)}%`;
  return element;
}

on('review', ({ game, title, opening, atFirst, steps, text }) => {
  write('review-title', title);
  $('review-opening').replaceChildren(make('span', '', opening), atFirst ? bar(1, 1) : '');
  const rows = steps.map(({ turn, left, text: count, remarks }) => {
    const element = row(turn);
    const notes = [count, ...remarks].filter(Boolean).map((it) => make('p', '', it));
    element.append(make('div', 'verdict', left && atFirst ? bar(left, atFirst) : '', ...notes));
    return element;
  });
  $('review-steps').replaceChildren(...rows);
  write('review-ending', text);
  write('project-review', t('Show on the projector'));
  show('project-review', pupil && state.room);
  $('review').classList.toggle('pegs', hasPegs(game));
  $('review').classList.toggle('wall', shownCode !== null);
  if (!isOpen('review')) openDialog('review');
});
