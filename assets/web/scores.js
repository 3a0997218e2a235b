// The player's statistics, and the leaderboards.

import { openDialog } from './dialogs.js';
import { $, count, make, table } from './dom.js';
import { on } from './socket.js';
import { act } from './speech.js';
import { state } from './state.js';

/** @import { Tally } from './types.js' */

$('open-scores').onclick = () => {
  openDialog('scores');
  act({ type: 'stats' }, $('scores'));
  if (state.server?.records) act({ type: 'top' }, $('scores'));
};

/** @param {Tally} tally */
function chart({ title, text, bars }) {
  const most = Math.max(...bars.map(({ wins }) => wins));
  const rows = bars.map(({ label, wins }) => {
    const bar = make('b', '', `${wins}`, make('span', 'unseen', ' won'));
    bar.style.width = `${(100 * wins) / most}%`;
    return make('li', '', make('span', '', label, make('span', 'unseen', ' guesses:')), bar);
  });
  const legend = make('p', 'note', bars.length ? 'Wins, by the number of guesses:' : '');
  return make(
    'div',
    '',
    make('h3', '', title),
    make('p', '', text),
    legend,
    make('ol', 'chart', ...rows),
  );
}

on('stats', ({ games, streak }) => {
  const summary = games.length
    ? `Daily streak: ${count(streak, 'day')}`
    : 'Finish a round, and your results will be here.';
  $('stats').replaceChildren(...games.map(chart), make('p', '', summary));
});

/**
 * It ends with the reader's own row, or with what they need to be listed.
 * @template {{place: number, name: string}} Row
 * @param {string} title
 * @param {{rows: Row[], own: Row | null, text: string}} board
 * @param {string[]} heads
 * @param {(row: Row) => (string | number)[]} figures
 */
function leaderboard(title, { rows, own, text }, heads, figures) {
  const listed = own ? [...rows, own] : rows;
  const cells = listed.map((row) => [row.place, row.name, ...figures(row)]);
  const reader = listed.findIndex(({ name }) => name === state.player?.name);
  return make(
    'div',
    '',
    cells.length ? table(title, ['Place', 'Name', ...heads], cells, reader) : make('h3', '', title),
    make('p', 'note', text),
  );
}

on('dailyTop', (top) =>
  $('leaderboards').replaceChildren(
    make('h2', '', 'Leaderboards'),
    leaderboard(`Daily word, ${top.date}`, top, ['Guesses'], ({ guesses }) => [guesses]),
  ),
);

on('top', ({ boards, text }) => {
  const tables = boards.map((board) =>
    leaderboard(board.title, board, ['Mean', 'Won'], ({ mean, won, played }) => [
      mean.toFixed(2),
      `${won}/${played}`,
    ]),
  );
  $('leaderboards').append(...tables, make('p', 'note', text));
});
