// A class's home: what its teacher can do next, and how her pupils are doing.

import { dialog, finish, isOpen, openDialog } from '../core/dialogs.js';
import { $, $form, $input, button, cast, copies, field, make } from '../core/dom.js';
import { onSubmit, properNames, show, verbatim, write } from '../core/dom.js';
import { download } from '../core/download.js';
import { decimal, t } from '../core/language.js';
import { address } from '../core/qr.js';
import { ask } from '../core/requests.js';
import { on } from '../core/socket.js';
import { act, complain } from '../core/speech.js';
import { isOnClassPage, state, view } from '../core/state.js';
import { keptSlips } from '../core/storage.js';
import { misspellingList } from '../spelling/misspellings.js';
import { openAnswers } from '../teacher/own-puzzles.js';
import { draft, forgetDraft } from '../teacher/word-draft.js';
import { openWords } from '../teacher/words.js';
import { drawGrid, longDate } from './class-grid.js';
import './class-pupil.js';
import { openRoster } from './class-roster.js';
import { keyOf, latest, remember } from './own-classes.js';

/** @import { ClassReport, HomeworkLine, Request, SavedList } from '../types.js' */

const HOMEWORK_UNFOLDED = 3;
const page = $('class');
const savedLists = cast($('lesson-list'), HTMLSelectElement);
let shown = /** @type {ClassReport | null} */ (null);

/** She may have lost the class since, and then its page is gone. */
async function refresh() {
  const refusal = state.player?.class ? await ask({ type: 'classReport' }) : '';
  if (refusal && !shown) write('class-loading', refusal);
  if (refusal) complain(refusal, state.player?.class ? page : null);
}

view(
  () => [state.player?.class, isOnClassPage(), state.server],
  () => {
    if (shown?.code !== state.player?.class) shown = null;
    show('class-home', shown);
    show('class-loading', !shown);
    show('choose-list', false);
    show('host-roster', state.player?.class);
    refresh();
  },
);
for (const id of ['words', 'answers', 'roster', 'pupil', 'class-settings'])
  $(id).addEventListener('close', refresh);
addEventListener('focus', () => isOnClassPage() && refresh());
$('refresh-class').onclick = refresh;

on('classReport', (report) => {
  const { code, title, lesson, pupils, homework, hardest, lists } = (shown = report);
  for (const { name } of pupils) properNames.add(name);
  remember(code, title);
  show('class-home', true);
  show('class-loading', false);
  $('open-roster').className = pupils.length ? '' : 'go';
  $('class-title').replaceChildren(verbatim(title));
  write('start-lesson', lesson ? t('Back to the lesson') : t('Start a lesson'));
  show('class-homework', state.server?.puzzles);
  show(
    'weak-words',
    pupils.some(({ total: [, , , spelt, right] }) => right < spelt),
  );
  drawGrid(report);

  const lines = homework.map((it) => homeworkLine(it, pupils.length));
  const older = lines.splice(HOMEWORK_UNFOLDED);
  drawPart('homework-list', t('Homework'), lines);
  if (older.length)
    $('homework-list').append(
      make('details', '', make('summary', '', t('Earlier homework')), make('ul', '', ...older)),
    );
  drawPart(
    'class-hardest',
    t('The hardest words'),
    hardest.map(({ word, missed, players, guesses, misspellings }) => {
      const values = { missed, all: players, mean: decimal(guesses / players, 1) };
      return make(
        'li',
        '',
        make('b', '', verbatim(word)),
        ' ',
        make('small', '', t('missed by {missed} of {all}, guesses: {mean}', values)),
        misspellings.length ? misspellingList(misspellings) : '',
      );
    }),
  );
  drawPart('saved-lists', t('Saved lists'), lists.map(listLine));
  savedLists.replaceChildren(new Option(''), ...lists.map((it) => new Option(it.title, it.title)));
  show('choose-list', lists.length);
  if (latest.isNew) openSettings();
});

/**
 * @param {string} id
 * @param {string} heading
 * @param {HTMLElement[]} lines
 */
function drawPart(id, heading, lines) {
  $(id).replaceChildren(make('h2', '', heading), make('ul', '', ...lines));
  show(id, lines.length);
}

/**
 * @param {HomeworkLine} homework
 * @param {number} all
 */
function homeworkLine({ code, title, due, closed, finished, missing }, all) {
  const progress = t('Due on {date}. Finished: {some} of {all}.', {
    date: longDate(due),
    some: finished,
    all,
  });
  const about = make('small', '', closed ? `${progress} ${t('It is closed.')}` : progress);
  const names = missing?.length ? t('Not finished: {names}', { names: missing.join(', ') }) : '';
  return make(
    'li',
    'choices',
    button('', () => openAnswers(code, ''), verbatim(title), about),
    make('p', 'missing', names),
  );
}

/**
 * Opens the words' dialog on a saved list, or else on what she has not used yet.
 * @param {'homework' | 'saved'} purpose
 */
async function openList(purpose, title = '') {
  if (title && draft.isTouched && !confirm(t('Take all these words out, and start a new list?')))
    return;
  if (title) forgetDraft();
  if (await act(title ? { type: 'useList', title } : { type: 'list', words: [] }, page))
    openWords(purpose, title);
}

/** @param {Request} [words] */
async function startLesson(words) {
  if ((await act({ type: 'host' }, page)) && words) act(words);
}

/** @param {SavedList} list */
function listLine({ title, words }) {
  const forget = async () =>
    confirm(t('Remove the list {title}?', { title })) &&
    (await act({ type: 'forgetList', title }, page)) &&
    refresh();
  /** @type {[string, () => unknown][]} */
  const actions = [
    [t('Lesson'), () => startLesson({ type: 'useList', title })],
    [t('Homework'), () => openList('homework', title)],
    [t('Change'), () => openList('saved', title)],
    [t('Remove'), forget],
  ];
  const buttons = actions.map(([label, action]) => {
    const it = button(label, action);
    it.setAttribute('aria-label', `${label}: ${title}`);
    return it;
  });
  const size = make('small', '', t(['{n} word', '{n} words'], { n: words }));
  return make(
    'li',
    '',
    make('b', '', verbatim(title)),
    ' ',
    size,
    make('div', 'buttons', ...buttons),
  );
}

$('start-lesson').onclick = async () => {
  // The list in use is whichever she last had open, and she has not asked for that one.
  if (shown?.lesson || (await act({ type: 'list', words: [] }, page))) startLesson();
};
savedLists.onchange = () =>
  savedLists.value && act({ type: 'useList', title: savedLists.value }, $('host'));
$('class-homework').onclick = () => openList('homework');
$('new-list').onclick = () => openList('saved');
$('weak-words').onclick = async () => {
  if (!(await act({ type: 'weakWords' }, page))) return;
  write('class-said', t('The weak words are now the first of your saved lists.'));
  await refresh();
  $('saved-lists').scrollIntoView({ block: 'nearest' });
};
for (const id of ['open-roster', 'host-roster']) $(id).onclick = openRoster;
$('print-class').onclick = () => print();
$('download-class').onclick = () =>
  download(shown?.title ?? '', { type: 'classFile', xlsx: true }, page);
$('leave-class').onclick = async () =>
  (await act({ type: 'list', words: [] }, page)) && act({ type: 'leaveClass' }, page);
on('homeworkSet', ({ text }) => {
  write('class-said', text);
  refresh();
});
on('seated', () => write('class-said'));

function openSettings() {
  const { code = '', title = '' } = shown ?? {};
  const key = keyOf(code);
  latest.isNew = false;
  // What follows the # is never sent in a request, and so is in no log.
  $input('class-link').value = key ? `${address()}#class=${code}.${key}` : '';
  show('class-private', key);
  field($form('rename-class'), 'title').value = title;
  if (isOpen('class-settings')) complain('', $('class-settings'));
  else openDialog('class-settings');
}
$('open-class-settings').onclick = openSettings;
$('class-settings').addEventListener('close', () => ($input('class-link').value = ''));
copies('copy-class-link', 'class-link');
onSubmit('rename-class', (form) =>
  finish('class-settings', { type: 'renameClass', title: field(form, 'title').value }),
);

$('replace-class-key').onclick = async () =>
  confirm(t('Replace the private link? The old one stops working, also for your colleagues.')) &&
  (await act({ type: 'newClassKey' }, $('class-settings'))) &&
  openSettings();

/**
 * @param {string} question
 * @param {Request} request
 */
async function part(question, request) {
  const code = shown?.code ?? '';
  if (!confirm(question) || !(await act(request, $('class-settings')))) return;
  remember(code);
  keptSlips.set(null);
  dialog('class-settings').close();
}
$('forget-class').onclick = () =>
  part(t('Forget this class on this device? You will need its private link to open it.'), {
    type: 'leaveClass',
  });
$('erase-class').onclick = () =>
  part(t('Erase {title}, with its pupils and all their work, for good?', { title: shown?.title }), {
    type: 'eraseClass',
    code: shown?.code ?? '',
  });
