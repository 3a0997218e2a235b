// A player's own word list. The server reads it, and nothing is used until she accepts it.

import { finish, isOpen, openDialog } from '../core/dialogs.js';
import { $, $input, cast, show, write } from '../core/dom.js';
import { t } from '../core/language.js';
import { line } from '../core/socket.js';
import { complain } from '../core/speech.js';
import { state, view } from '../core/state.js';
import { asRequest, changeDraft, draft, forgetDraft, setPart } from './word-draft.js';
import { keepCorrectedFile } from './word-draft.js';
import { drawChoices, noChoices } from './word-grid.js';
import { allDone, exchange, inTurn } from './word-reading.js';
import { goTo, judgeRows, problems, usableRows } from './word-table.js';

/** @import { Request } from '../types.js' */

const HOMEWORK_DAYS = 7;
const typed = cast($('words-text'), HTMLTextAreaElement);
const file = $input('words-file');
const [language, encoding] = ['words-language', 'words-encoding'].map((id) =>
  cast($(id), HTMLSelectElement),
);
const choices = { typed: noChoices(), file: noChoices() };
/** A reload loses it, but not its rows. */
let picked = /** @type {Blob | null} */ (null);
let pause = 0;
/** @typedef {'list' | 'homework' | 'saved'} Purpose */
let purpose = /** @type {Purpose} */ ('list');
let isSending = false;

/**
 * @param {'typed' | 'file'} origin
 * @param {Blob} blob
 */
async function read(origin, blob) {
  const own = choices[origin];
  const { plans, noteLines } = own;
  const wishes = { plans, noteLines, listLanguage: draft.language || null };
  const named = origin === 'file' ? encoding.value : 'utf-8';
  const list = await exchange(
    { type: 'readAs', language: navigator.language, encoding: named, ...wishes },
    blob,
  );
  // She has begun again, or chosen again, and that is read next.
  if (own !== choices[origin] || own.plans !== plans) return;
  if (typeof list === 'string') return complain(list, typed);
  const { rows, grids, more } = list;
  if (!plans.length) own.guessed = grids.map((it) => it.plan.used);
  Object.assign(own, { grids, isText: !!list.encoding && (rows.length > 1 || noteLines) });
  drawChoices($(`${origin}-choices`), own, () => inTurn(readers[origin]));
  if (origin === 'file') show('choose-encoding', list.encoding);
  const unread = t(['{n} more entry was not read.', '{n} more entries were not read.'], {
    n: more,
  });
  if (more) complain(unread, typed);
  else if (origin === 'file' && !rows.length) complain(t('I found no words in that.'), typed);
  setPart(
    origin,
    rows.map(({ word, note, heading }) => ({ word, note, isWanted: !heading })),
  );
  judgeRows();
}

const readers = {
  typed: () => read('typed', new Blob([draft.typed])),
  file: async () => (picked ? read('file', picked) : undefined),
};

/** She adds to the list in use, unless she starts a new one. */
async function loadList() {
  const list = await exchange({ type: 'list' });
  if (typeof list === 'string' || draft.isLoaded) return;
  const { words, notes, language, showNotes, shuffle } = list;
  changeDraft({
    isLoaded: true,
    language: draft.language || language,
    showNotes: draft.showNotes || showNotes,
    shuffle: draft.shuffle || shuffle,
  });
  setPart(
    'list',
    words.map((word, at) => ({ word, note: notes[at], isWanted: true })),
  );
  drawDraft();
}

function drawDraft() {
  if (typed.value !== draft.typed) typed.value = draft.typed;
  language.value = draft.language;
  write('picked', draft.fileName);
  $input('show-notes').checked = draft.showNotes;
  $input('words-shuffle').checked = draft.shuffle;
  judgeRows();
}

function startAfresh() {
  forgetDraft();
  Object.assign(choices, { typed: noChoices(), file: noChoices() });
  picked = null;
  for (const id of ['typed-choices', 'file-choices']) $(id).replaceChildren();
  show('choose-encoding', false);
}

/**
 * In a class, the words can have a title.
 * @param {Purpose} wanted
 */
export function openWords(wanted, title = '') {
  const { list: hasList, level } = state.room ?? state.player ?? {};
  const isHomework = (purpose = wanted) === 'homework';
  const labels = {
    list: t('Use these words'),
    homework: t('Set this homework'),
    saved: t('Save this list'),
  };
  write('words-title', isHomework ? t('Words for homework') : t('Your own words'));
  write('use-words', labels[purpose]);
  show('choose-easy', isHomework);
  show('choose-shuffle', !isHomework);
  show('drop-words', hasList && purpose === 'list');
  show('words-heading', state.player?.class);
  show('choose-due', isHomework);
  write('words-naming', purpose === 'list' ? t('Title, to save it with your class') : t('Title'));
  if (!draft.isTouched) {
    $input('words-name').value = title;
    const due = new Date();
    due.setDate(due.getDate() + HOMEWORK_DAYS);
    $input('words-due').valueAsNumber = Date.UTC(due.getFullYear(), due.getMonth(), due.getDate());
    startAfresh();
    $input('words-easy').checked = level === 'easy';
  }
  openDialog('words');
  if (!draft.isLoaded) inTurn(loadList);
  drawDraft();
}

/** @param {Partial<typeof draft>} changes */
function touch(changes = {}) {
  changeDraft({ ...changes, isTouched: true });
  complain('', typed);
}

typed.oninput = () => {
  const firstLine = (/** @type {string} */ text) => text.split('\n')[0];
  if (firstLine(typed.value) !== firstLine(draft.typed))
    choices.typed = { ...noChoices(), noteLines: choices.typed.noteLines && !!typed.value };
  touch({ typed: typed.value });
  clearTimeout(pause);
  pause = setTimeout(() => {
    pause = 0;
    inTurn(readers.typed);
  }, 300);
};

file.onchange = () => {
  const [chosen] = file.files ?? [];
  if (!chosen) return;
  if (chosen.name !== draft.fileName) {
    [choices.file, encoding.value] = [noChoices(), ''];
    keepCorrectedFile();
    $('file-choices').replaceChildren();
    judgeRows();
  }
  touch({ fileName: chosen.name });
  write('picked', chosen.name);
  // A copy, since the browser refuses to read a file again once it has changed.
  const copying = chosen.arrayBuffer().catch(() => '');
  inTurn(async () => {
    picked = new Blob([await copying]);
    await readers.file();
  });
  // Or the same file would give no change.
  file.value = '';
};

encoding.onchange = () => inTurn(readers.file);
language.onchange = () => {
  touch({ language: language.value });
  for (const reader of Object.values(readers)) inTurn(reader);
};
$('show-notes').onchange = () => touch({ showNotes: $input('show-notes').checked });
$('words-shuffle').onchange = () => touch({ shuffle: $input('words-shuffle').checked });
$('clear-words').onclick = () => {
  if (draft.isTouched && !confirm(t('Take all these words out, and start a new list?'))) return;
  const { language: same } = draft;
  startAfresh();
  touch({ language: same, isLoaded: true });
  drawDraft();
  typed.focus();
};

// The dialog hides the page's own banner.
view(
  () => [line.trouble],
  () => isOpen('words') && complain(line.trouble, typed),
);

/** A problem that she has not seen yet keeps the dialog open. */
async function use() {
  const seen = problems();
  clearTimeout(pause);
  if (pause) inTurn(readers.typed);
  judgeRows();
  await allDone();
  const unseen = problems().find((it) => !seen.includes(it));
  if (unseen || !usableRows().length || !isOpen('words')) return goTo(unseen);
  const list = { ...asRequest(usableRows()), showNotes: draft.showNotes };
  const level = $input('words-easy').checked ? 'easy' : 'normal';
  const [title, due] = ['words-name', 'words-due'].map(
    (id) => (state.player?.class && $input(id).value.trim()) || '',
  );
  /** @type {Request[]} */
  const requests =
    purpose === 'homework'
      ? [{ type: 'puzzle', level, title, due: due || null, ...list }]
      : [{ type: 'list', shuffle: draft.shuffle, ...list }];
  if (purpose === 'saved' || (purpose === 'list' && title))
    requests.push({ type: 'saveList', title });
  const isTaken = await finish('words', ...requests);
  if (isTaken) startAfresh();
}

$('use-words').onclick = async () => {
  if (isSending) return;
  isSending = true;
  await use();
  isSending = false;
};
$('drop-words').onclick = async () =>
  (await finish('words', { type: 'list', words: [] })) && startAfresh();
