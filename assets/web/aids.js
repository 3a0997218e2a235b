// What helps a guesser: the letters that are in or out, and the buttons under the board.

import { tile } from './board.js';
import { $, make, show, write } from './dom.js';
import { focusControls } from './play.js';
import { on, post } from './socket.js';
import { act } from './speech.js';
import { me, state, view } from './state.js';

/** @import { Request } from './types.js' */

const isGuessing = () => state.prompt?.expects === 'guess';
const hasLetters = () => isGuessing() && state.board?.game.kind !== 'warmer';
const knowsSomething = () => hasLetters() && (state.board?.guesses || state.board?.placed.length);
let asking = 0;

view(
  () => [state.board, state.prompt],
  () => {
    clearTimeout(asking);
    // A team's guesses come in bursts, and one answer does for them all.
    if (knowsSomething())
      asking = setTimeout(() => post({ type: 'letters' }), state.room ? 200 : 0);
    else $('letters').replaceChildren();
  },
);

on('letters', ({ present, unsure, absent }) => {
  /** @type {[string, string[], string][]} */
  const groups = [
    ['In', present, 'bull'],
    ['Maybe', unsure, ''],
    ['Out', absent, 'no'],
  ];
  $('letters').replaceChildren(
    ...groups
      .filter(([, symbols]) => symbols.length && knowsSomething())
      .flatMap(([label, symbols, mark]) => [
        make('dt', '', label),
        make('dd', 'tiles', ...symbols.map((symbol) => tile(symbol, mark))),
      ]),
  );
});

view(
  () => [state.board, state.prompt, state.room, state.player, me()],
  () => {
    const { board, prompt, room, player } = state;
    const hasHints = isGuessing() && (!room || room.mode === 'team');
    const isReversing = board?.kind === 'reverse' || prompt?.expects === 'length';
    show('hint', hasHints);
    show('clue', hasHints && hasLetters());
    show('easy', !room && board?.kind === 'solo');
    $('easy').setAttribute('aria-pressed', `${player?.level === 'easy'}`);
    show('undo', isReversing && board?.guesses);
    show('stop-reversing', isReversing);
    show('give-up', isGuessing());
    show('pass', prompt?.expects === 'secret');
    show('end', me()?.host && room?.stage !== 'between');
    show('switch-role', room?.stage === 'between' && (me()?.host || me()?.role === 'watcher'));
    write('switch-role', me()?.role === 'watcher' ? 'Play too' : 'Only watch');
  },
);

/** @type {Record<string, () => Request>} */
const requests = {
  hint: () => ({ type: 'hint' }),
  clue: () => ({ type: 'clue' }),
  easy: () => ({ type: 'level', level: state.player?.level === 'easy' ? 'normal' : 'easy' }),
  undo: () => ({ type: 'undo' }),
  'stop-reversing': () => ({ type: 'play' }),
  'give-up': () => ({ type: 'giveUp' }),
  pass: () => ({ type: 'giveUp' }),
  end: () => ({ type: 'end' }),
  'switch-role': () => ({ type: me()?.role === 'watcher' ? 'join' : 'watch' }),
};
for (const [id, request] of Object.entries(requests))
  $(id).onclick = () => act(request()).then(focusControls);
