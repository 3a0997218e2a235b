// Setting a word for a friend to find.

import { finish, openDialog } from '../core/dialogs.js';
import { $form, field, onSubmit, show } from '../core/dom.js';
import { act } from '../core/speech.js';
import { state } from '../core/state.js';
import '../teacher/handout.js';
import { shown } from '../teacher/own-puzzles.js';

const nameField = field($form('challenger'), 'name');

export function openChallenge() {
  const { name = '', claimed, invented } = state.player ?? {};
  // A friend would not know them by a name that the server made up.
  nameField.value = invented && !claimed ? '' : name;
  show('challengers-name', !claimed);
  openDialog('challenge');
  if (!nameField.value) nameField.focus();
}

/** @param {string} [text] */
async function challenge(text) {
  const { secret, turns = [] } = state.board ?? {};
  const name = nameField.value.trim();
  if (!nameField.reportValidity()) return;
  if (name !== state.player?.name && !(await act({ type: 'name', name }, nameField))) return;
  shown.words = [text ?? secret ?? turns[turns.length - 1]?.guess];
  finish('challenge', { type: 'challenge', text });
}
onSubmit('challenger', () => challenge());
onSubmit('challenge-form', (form) => challenge(field(form, 'text').value));
