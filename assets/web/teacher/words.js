// A player's own word list. The server reads it, and nothing is used until she accepts it.

import { finish, isOpen, openDialog } from '../core/dialogs.js';
import { $, $input, cast, show, write } from '../core/dom.js';
import { t } from '../core/language.js';
import { on, post } from '../core/socket.js';
import { act, complain } from '../core/speech.js';
import { state } from '../core/state.js';
import { chosenWords, fillTable } from './word-table.js';

/** A little under the server's bound on a message. */
const MOST_BYTES = 250_000;
const TOO_LARGE = t('That is too large for a word list. Copy only its words, and paste them here.');
const typed = cast($('words-text'), HTMLTextAreaElement);
const file = $input('words-file');
const [column, encoding] = ['words-column', 'words-encoding'].map((id) =>
  cast($(id), HTMLSelectElement),
);
let checking = 0;
let isHomework = false;

function startAfresh(report = '') {
  column.value = encoding.value = '';
  clearTimeout(checking);
  for (const id of ['choose-column', 'choose-encoding']) show(id, false);
  write('words-report', report);
  fillTable({});
}

/** @param {'list' | 'homework'} purpose */
export function openWords(purpose) {
  const { list: hasList, level } = state.room ?? state.player ?? {};
  isHomework = purpose === 'homework';
  write('words-title', isHomework ? t('Words for homework') : t('Your own words'));
  write('use-words', isHomework ? t('Set this homework') : t('Use these words'));
  show('choose-easy', isHomework);
  $input('words-easy').checked = level === 'easy';
  typed.value = file.value = '';
  $input('show-notes').checked = false;
  startAfresh();
  show('drop-words', hasList && !isHomework);
  openDialog('words');
  if (hasList) act({ type: 'list' }, typed);
}

function check() {
  const list = file.files?.[0] ?? new Blob([typed.value]);
  complain(list.size > MOST_BYTES ? TOO_LARGE : '', typed);
  if (!list.size || list.size > MOST_BYTES) return;
  const wishes = { encoding: encoding.value, column: Number(column.value) || null };
  post({ type: 'readAs', language: navigator.language, ...wishes });
  post(list);
}

typed.oninput = () => {
  file.value = '';
  startAfresh();
  checking = setTimeout(check, 300);
};
file.onchange = () => {
  typed.value = '';
  startAfresh(file.files?.[0]?.size === 0 ? t('That file is empty.') : '');
  check();
};
column.onchange = encoding.onchange = check;

on('words', (list) => {
  const chosen = column.value;
  const options = list.columns.map(
    ({ number, title }) => new Option(title || `${number}`, `${number}`),
  );
  column.replaceChildren(new Option(t('Automatic'), ''), ...options);
  column.value = chosen;
  show('choose-column', options.length > 1 || chosen);
  show('choose-encoding', file.value && list.encoding);
  // The table says the rest.
  write('words-report', list.text.split('\n')[0]);
  $input('show-notes').checked ||= list.showNotes;
  fillTable(list);
});
on('refused', ({ id, text }) => id === null && isOpen('words') && complain(text, typed));

$('use-words').onclick = () => {
  const level = $input('words-easy').checked ? 'easy' : 'normal';
  finish(
    'words',
    isHomework ? { type: 'puzzle', level, ...chosenWords() } : { type: 'list', ...chosenWords() },
  );
};
$('drop-words').onclick = () => finish('words', { type: 'list', words: [] });
