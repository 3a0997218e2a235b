// The buttons under the board.

import { $, show, write } from '../core/dom.js';
import { t } from '../core/language.js';
import { focusControls } from './play.js';
import { act } from '../core/speech.js';
import { isGuessing, isSpelling, me, state, view } from '../core/state.js';

/** @import { Request } from '../types.js' */

/** Answers whether the player agrees, if there is a round of their own to lose. */
export const mayEndRound = () =>
  !(isGuessing() && !isSpelling() && state.board?.kind === 'solo' && state.board.guesses) ||
  confirm(t("That ends the round that you've begun, and it counts as lost. Go on?"));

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
    show(
      'switch-role',
      room?.stage === 'between' && (me()?.host || (me()?.role === 'watcher' && !room.hasRoster)),
    );
    write('switch-role', me()?.role === 'watcher' ? t('Play too') : t('Only watch'));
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
  'switch-role': () => ({ type: me()?.role === 'watcher' ? 'join' : 'watch' }),
};
for (const [id, request] of Object.entries(requests))
  $(id).onclick = () => act(request()).then(focusControls);

$('easy').onclick = () => {
  const [level, game] = [state.player?.level, state.board?.game];
  // The easy level adds its help to a round, but for one with the highest numbers.
  const keepsRound = level !== 'easy' && !(game?.kind === 'warmer' && game.top === 9999);
  if (keepsRound || mayEndRound())
    act({ type: 'level', level: level === 'easy' ? 'normal' : 'easy' }).then(focusControls);
};
