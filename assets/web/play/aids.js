// The buttons around the board: its aids under it, and those that end a round far from the thumb.

import { $, show } from '../core/dom.js';
import { focusControls } from './play.js';
import { act } from '../core/speech.js';
import { isGuessing, isSpelling, me, state, view } from '../core/state.js';

/** @import { Request } from '../types.js' */

view(
  () => [state.board, state.prompt, state.room, state.player, me()],
  () => {
    const { board, prompt, room, player } = state;
    const hasHints = isGuessing() && (!room || room.mode === 'team');
    const isReversing = board?.kind === 'reverse' || prompt?.expects === 'length';
    show('hint', hasHints && (!isSpelling() || (board?.guesses && !board.toSpell?.copy)));
    show('clue', hasHints && !isSpelling() && board?.game.kind !== 'warmer');
    show(
      'easy',
      !room &&
        !board?.toSpell &&
        (board?.kind === 'solo' || (board?.kind === 'daily' && isGuessing())),
    );
    $('easy').setAttribute('aria-pressed', `${player?.level === 'easy'}`);
    show('undo', isReversing && board?.guesses);
    show('stop-reversing', isReversing);
    show('give-up', isGuessing());
    show('pass', prompt?.expects === 'secret');
    show('end', me()?.host && room?.stage !== 'between');
    const mayPlay = me()?.role === 'watcher' && (me()?.host || !room?.hasRoster);
    show('play-too', room?.stage === 'between' && mayPlay);
  },
);

/** @type {Record<string, () => Request>} */
const requests = {
  hint: () => ({ type: 'hint' }),
  clue: () => ({ type: 'clue' }),
  undo: () => ({ type: 'undo' }),
  'stop-reversing': () => ({ type: 'play' }),
  'give-up': () => ({ type: 'giveUp' }),
  pass: () => ({ type: 'giveUp' }),
  end: () => ({ type: 'end' }),
  'play-too': () => ({ type: 'join' }),
  easy: () => ({ type: 'level', level: state.player?.level === 'easy' ? 'normal' : 'easy' }),
};
for (const [id, request] of Object.entries(requests))
  $(id).onclick = () => act(request()).then(focusControls);
