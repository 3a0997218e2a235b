// Choosing what to play alone, and the daily word.

import { finish, openDialog } from '../core/dialogs.js';
import { $, $form, cast, copies, field, onSubmit, show, write } from '../core/dom.js';
import { showLatest } from './fit.js';
import { addGameFields, readGame, writeGame } from './game-fields.js';
import { t } from '../core/language.js';
import { focusControls } from './play.js';
import { on } from '../core/socket.js';
import { act, announce } from '../core/speech.js';
import { state } from '../core/state.js';
import { openWords } from '../teacher/own-puzzles.js';

/** @import { Level, Request } from '../types.js' */

const SUMMARY_ROWS = 4;
const form = $form('games-form');
addGameFields($('games-fields'));

$('open-games').onclick = () => {
  if (state.player) writeGame(form, state.player);
  openDialog('games');
};

onSubmit('games-form', async () => {
  const level = /** @type {Level} */ (field(form, 'level').value);
  /** @type {Request[]} */
  const change = level === state.player?.level ? [] : [{ type: 'level', level }];
  if (await finish('games', ...change, { type: 'play', game: readGame(form) })) focusControls();
});

$('reverse').onclick = async () =>
  (await finish('games', { type: 'reverse', game: readGame(form) })) && focusControls();
$('own-words').onclick = () => openWords('list');
$('open-daily').onclick = () => act({ type: 'daily' }).then(focusControls);

on('daily', ({ share, text }) => {
  Object.assign(cast($('daily-share'), HTMLTextAreaElement), {
    value: share,
    rows: Math.min(share.split('\n').length + 1, SUMMARY_ROWS),
  });
  write('daily-next', text);
  show('daily', true);
  showLatest();
  announce(t('There is a summary to share, after your guesses.'));
});
on('notice', ({ kind }) => kind === 'began' && show('daily', false));
on('turn', () => show('daily', false));
on('seated', () => show('daily', false));
copies('copy-daily', 'daily-share');
