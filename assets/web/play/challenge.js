// Setting a word for a friend to find.

import { finish, openDialog } from '../core/dialogs.js';
import { $, field, onSubmit } from '../core/dom.js';
import { state } from '../core/state.js';
import '../teacher/handout.js';
import { shown } from '../teacher/own-puzzles.js';

export const openChallenge = () => openDialog('challenge');

/** @param {string} [text] */
function challenge(text) {
  const { secret, turns = [] } = state.board ?? {};
  shown.words = [text ?? secret ?? turns[turns.length - 1]?.guess];
  finish('challenge', { type: 'challenge', text });
}
$('same-word').onclick = () => challenge();
onSubmit('challenge-form', (form) => challenge(field(form, 'text').value));
