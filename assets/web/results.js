// How a round ended, and everyone's boards for someone who may see them.

import { row } from './board.js';
import { $, make, show, table, write } from './dom.js';
import { post } from './socket.js';
import { state, view } from './state.js';

view(
  () => [state.results],
  () => {
    show('results', state.results);
    if (!state.results) return;
    const { round, placings, winner, champions } = state.results;
    const rows = placings.map(({ place, name, text = '', points }) => [
      place ?? '–',
      name,
      text,
      `+${points}`,
    ]);
    const own = placings.findIndex(({ id }) => id === state.seat?.member);
    write('results-title', winner);
    write('champion', champions?.text);
    $('results-table').replaceChildren(
      table(`Round ${round}`, ['Place', 'Name', 'Result', 'Points'], rows, own),
    );
  },
);

view(
  () => [state.seat, state.room?.maySeeBoards, state.room?.round],
  () => state.room?.maySeeBoards && post({ type: 'boards' }),
);

view(
  () => [state.boards, state.members],
  () => {
    const { boards, members } = state;
    show('others', boards);
    const guessers = members.filter(
      ({ id, state: progress }) => boards && (progress || boards[id]),
    );
    $('others-boards').replaceChildren(
      ...guessers.map(({ id, name, state: progress, text = '' }) => {
        const rows = boards?.[id]?.map((turn) => row(turn, true)) ?? [];
        return make(
          'li',
          progress,
          make('h3', '', name),
          make('p', 'note', text),
          make('ol', 'board', ...rows),
        );
      }),
    );
  },
);
