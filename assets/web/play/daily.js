// The daily word, and what there is to see of it for the rest of the day.

import { row } from './board.js';
import { openWith } from '../core/dialogs.js';
import { $, cast, copies, show, write } from '../core/dom.js';
import { showLatest } from './fit.js';
import { t } from '../core/language.js';
import { leavingOwnRound } from '../core/losses.js';
import { focusControls } from './play.js';
import { ask } from '../core/requests.js';
import { on } from '../core/socket.js';
import { act, announce } from '../core/speech.js';
import { state } from '../core/state.js';

const SUMMARY_ROWS = 4;

$('open-daily').onclick = async () => {
  // One that is over is only shown, and so needs no question.
  if (leavingOwnRound() && !(await ask({ type: 'daily', ifOver: true }))) return;
  act({ type: 'daily' }).then(focusControls);
};
$('review-daily').onclick = () => act({ type: 'reviewDaily' }, $('daily-over'));
$('daily-over').addEventListener('close', () => show('daily', false));

on('daily', ({ share, secret, turns, text }) => {
  Object.assign(cast($('daily-share'), HTMLTextAreaElement), {
    value: share,
    rows: Math.min(share.split('\n').length + 1, SUMMARY_ROWS),
  });
  write('daily-next', text);
  show('daily', true);
  if (state.board?.kind === 'daily') {
    showLatest();
    return announce(t('There is a summary to share, after your guesses.'));
  }
  $('daily-board').replaceChildren(...turns.map((turn) => row(turn)));
  write('daily-secret', t('The word was "{secret}".', { secret }));
  show('review-daily', turns.length);
  openWith('daily-over', $('daily'));
});
on('notice', ({ kind }) => kind === 'began' && show('daily', false));
on('turn', () => show('daily', false));
on('seated', () => show('daily', false));
copies('copy-daily', 'daily-share');
