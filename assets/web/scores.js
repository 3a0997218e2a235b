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

/** @param {{name: string}[]} rows */
const ownRow = (rows) => rows.findIndex(({ name }) => name === state.player?.name);

on('dailyTop', ({ date, rows }) => {
  const cells = rows.map(({ name, guesses }, at) => [at + 1, name, guesses]);
  const daily = rows.length
    ? [table(`Daily word, ${date}`, ['Place', 'Name', 'Guesses'], cells, ownRow(rows))]
    : [];
  $('leaderboards').replaceChildren(make('h2', '', 'Leaderboards'), ...daily);
});

on('top', ({ boards, text }) => {
  for (const { title, rows } of boards) {
    const cells = rows.map(({ name, mean, won, played }, at) => [
      at + 1,
      name,
      mean.toFixed(2),
      `${won}/${played}`,
    ]);
    $('leaderboards').append(table(title, ['Place', 'Name', 'Mean', 'Won'], cells, ownRow(rows)));
  }
  $('leaderboards').append(
    make(
      'p',
      'note',
      `${boards.length ? text : ''} To be listed, claim a name and win without help.`,
    ),
  );
});
