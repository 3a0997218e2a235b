// Choosing what to play alone.

import { finish, openDialog } from '../core/dialogs.js';
import { $, $form, field, onSubmit } from '../core/dom.js';
import { addGameFields, readGame, writeGame } from './game-fields.js';
import { focusControls } from './play.js';
import { state } from '../core/state.js';
import { openWords } from '../teacher/own-puzzles.js';

/** @import { Level, Request } from '../types.js' */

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
