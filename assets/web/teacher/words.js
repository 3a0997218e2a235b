// A player's own word list. The server reads it, and nothing is used until she accepts it.

import { finish, isOpen, openDialog } from '../core/dialogs.js';
import { $, $input, cast, show, write } from '../core/dom.js';
import { language, t } from '../core/language.js';
import { line } from '../core/socket.js';
import { complain } from '../core/speech.js';
import { state, view } from '../core/state.js';
import { keptSpellings } from '../core/storage.js';
import './handout.js';
import { shown } from './own-puzzles.js';
import { asRequest, changeDraft, draft, forgetDraft, setPart } from './word-draft.js';
import { keepCorrectedFile } from './word-draft.js';
import { drawChoices, noChoices } from './word-grid.js';
import { allDone, exchange, inTurn } from './word-reading.js';
import { goTo, judgeRows, problems, usableRows } from './word-table.js';

/** @import { Request } from '../types.js' */

const HOMEWORK_DAYS = 7;
const USUAL_TEST = { capitals: false, dictate: false, repeat: true };
const TEST_SETTINGS = /** @type {const} */ (['capitals', 'dictate', 'repeat']);
const typed = cast($('words-text'), HTMLTextAreaElement);
const file = $input('words-file');
const [languageMenu, encoding] = ['words-language', 'words-encoding'].map((id) =>
  cast($(id), HTMLSelectElement),
);
const choices = { typed: noChoices(), file: noChoices() };
/** A reload loses it, but not its rows. */
let picked = /** @type {Blob | null} */ (null);
let pause = 0;
/** @typedef {'list' | 'homework' | 'saved' | 'practice'} Purpose */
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
  const list = await exchange(purpose === 'practice' ? { type: 'spellings' } : { type: 'list' });
  if (typeof list === 'string' || draft.isLoaded) return;
  const isNames = state.player?.claimed && list.words.length;
  const onDevice = purpose === 'practice' && !isNames ? keptSpellings.get() : null;
  const { words, notes, language: listed, showNotes, shuffle, spelling } = { ...list, ...onDevice };
  // English is what a server has if nobody chose.
  const isUndecided = !words.length && listed === 'en';
  changeDraft({
    isLoaded: true,
    language: draft.language || (isUndecided ? language : listed),
    showNotes: draft.showNotes || showNotes,
    shuffle: draft.shuffle || shuffle,
    spelling: draft.spelling ?? spelling,
  });
  setPart(
    'list',
    words.map((word, at) => ({ word, note: notes[at], isWanted: true })),
  );
  drawDraft();
}

function drawDraft() {
  if (typed.value !== draft.typed) typed.value = draft.typed;
  languageMenu.value = draft.language;
  write('picked', draft.fileName);
  $input('show-notes').checked = draft.showNotes;
  $input('words-shuffle').checked = draft.shuffle;
  const test = spellingTest();
  $input(test ? 'way-spelling' : 'way-guessing').checked = true;
  for (const name of TEST_SETTINGS) $input(`words-${name}`).checked = !!test?.[name];
  show('spelling-options', test);
  show('choose-easy', purpose === 'homework' && !test);
  judgeRows();
}

const spellingTest = () => draft.spelling ?? (purpose === 'practice' ? USUAL_TEST : null);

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
    practice: t('Start practising'),
  };
  const isPractice = purpose === 'practice';
  const ownTitle = isPractice ? t('Practise spellings') : t('Your own words');
  write('words-title', isHomework ? t('Words for homework') : ownTitle);
  write('use-words', labels[purpose]);
  show('choose-way', !isPractice);
  show('choose-dictate', !isHomework && (state.room || state.player?.class));
  show('choose-shuffle', !isHomework && !isPractice);
  show('drop-words', isPractice ? keptSpellings.get() : hasList && purpose === 'list');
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
languageMenu.onchange = () => {
  touch({ language: languageMenu.value });
  for (const reader of Object.values(readers)) inTurn(reader);
};
$('show-notes').onchange = () => touch({ showNotes: $input('show-notes').checked });
$('words-shuffle').onchange = () => touch({ shuffle: $input('words-shuffle').checked });
for (const id of ['choose-way', 'spelling-options'])
  $(id).onchange = ({ currentTarget }) => {
    const ticked = TEST_SETTINGS.map((name) => [name, $input(`words-${name}`).checked]);
    const test = currentTarget === $('choose-way') ? USUAL_TEST : Object.fromEntries(ticked);
    touch({ spelling: $input('way-spelling').checked ? test : null });
    drawDraft();
  };
$('clear-words').onclick = () => {
  if (draft.isTouched && !confirm(t('Take all these words out, and start a new list?'))) return;
  const { language: same, spelling } = draft;
  startAfresh();
  touch({ language: same, spelling, isLoaded: true });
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
  const list = { ...asRequest(usableRows()), showNotes: draft.showNotes, spelling: spellingTest() };
  const level = $input('words-easy').checked ? 'easy' : 'normal';
  const [title, due] = ['words-name', 'words-due'].map(
    (id) => (state.player?.class && $input(id).value.trim()) || '',
  );
  /** @type {Request[]} */
  const requests =
    purpose === 'homework'
      ? [{ type: 'puzzle', level, title, due: due || null, ...list }]
      : [{ type: purpose === 'practice' ? 'spellings' : 'list', shuffle: draft.shuffle, ...list }];
  if (purpose === 'saved' || (purpose === 'list' && title))
    requests.push({ type: 'saveList', title });
  if (purpose === 'homework') shown.words = usableRows().map((it) => it.word);
  const isTaken = await finish('words', ...requests);
  if (isTaken && purpose === 'practice' && !state.player?.claimed)
    keptSpellings.set({ ...list, language: draft.language });
  if (isTaken) startAfresh();
}

$('use-words').onclick = async () => {
  if (isSending) return;
  isSending = true;
  await use();
  isSending = false;
};
$('drop-words').onclick = async () => {
  if (purpose === 'practice') keptSpellings.set(null);
  if (await finish('words', { type: 'list', words: [] })) startAfresh();
};
