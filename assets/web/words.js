// A player's own word list. The server reads it and reports, before it is used.

import { finish, isOpen, openDialog } from './dialogs.js';
import { $, $input, cast, show, write } from './dom.js';
import { on, post } from './socket.js';
import { act, complain } from './speech.js';
import { state } from './state.js';

/** A little under the server's bound on a message. */
const MOST_BYTES = 60_000;
const typed = cast($('words-text'), HTMLTextAreaElement);
const file = $input('words-file');
/** @type {string[]} */
let kept = [];
let checking = 0;

/**
 * @param {string[]} words
 * @param {string} report
 */
function preview(words, report) {
  kept = words;
  write('words-report', report);
  write('words-kept', words.join(', '));
  cast($('use-words'), HTMLButtonElement).disabled = !words.length;
}

export function openWords() {
  const hasList = (state.room ?? state.player)?.list;
  typed.value = file.value = '';
  preview([], '');
  show('drop-words', hasList);
  openDialog('words');
  if (hasList) act({ type: 'list' }, typed);
}

/** @param {Blob} list */
function check(list) {
  complain(
    list.size > MOST_BYTES ? 'That is too much for a word list. Please use a shorter one.' : '',
    typed,
  );
  if (list.size && list.size <= MOST_BYTES) post(list);
}

typed.oninput = () => {
  file.value = '';
  preview([], '');
  clearTimeout(checking);
  checking = setTimeout(() => check(new Blob([typed.value])), 300);
};

file.onchange = () => {
  typed.value = '';
  preview([], file.files?.[0]?.size === 0 ? 'That file is empty.' : '');
  if (file.files?.[0]) check(file.files[0]);
};

on('words', ({ words, text }) => {
  if (typed.value || file.value) return preview(words, text);
  // It is the list that is in use, which goes in the field to be edited.
  typed.value = words.join('\n');
});
on('refused', ({ id, text }) => id === null && isOpen('words') && complain(text, typed));

$('use-words').onclick = () => finish('words', { type: 'list', words: kept });
$('drop-words').onclick = () => finish('words', { type: 'list', words: [] });
