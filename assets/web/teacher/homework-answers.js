// A puzzle's answers, for whoever has its key, and what she can do next.

import { dialog, finish } from '../core/dialogs.js';
import { $, $form, button, field, make } from '../core/dom.js';
import { onSubmit, show, table, tableOfRows, verbatim, write } from '../core/dom.js';
import { download } from '../core/download.js';
import { openHandout } from './handout.js';
import { drawKind, remember, shown } from './own-puzzles.js';
import { decimal, t } from '../core/language.js';
import { misspellingList } from '../spelling/misspellings.js';
import { on } from '../core/socket.js';
import { act } from '../core/speech.js';

/** @import { Action, Answered, Messages, Request } from '../types.js' */

const HARDEST_SHOWN = 10;

/**
 * @param {Action | null} action
 * @param {{name?: string, as?: string, due?: string}} more
 * @returns {Request}
 */
const request = (action, more = {}) => ({
  type: 'answers',
  code: shown.code,
  key: shown.key || null,
  action,
  ...more,
});

const refresh = () => act(request(null), $('answers'));

/** @param {Parameters<typeof request>} what */
const change = async (...what) => (await act(request(...what), $('answers'))) && refresh();

/** @param {Answered} answer */
function cell({ guesses, hints, found, spelledOut, finished, tries, rightFirstTime }) {
  if (rightFirstTime) return make('td', 'found', '✓');
  if (rightFirstTime === false) return make('td', 'missed', '✗ ', verbatim(tries.join('\n')));
  const tick = spelledOut ? '(✓)' : '✓';
  const sign = finished ? (found ? tick : '✗') : guesses ? '…' : '';
  const help = hints ? ` +${t(['{n} hint', '{n} hints'], { n: hints })}` : '';
  const kind = finished ? (found && !spelledOut ? 'found' : 'missed') : '';
  if (!tries.length) return make('td', kind, sign + help);
  const summary = make('summary', '', `${sign} ${guesses}${help}`);
  return make('td', kind, make('details', '', summary, verbatim(tries.join('\n'))));
}

/** @param {Messages['answers']} answers */
function grid({ words, players, spelling }) {
  const heads = [t('Name'), ...words.map(verbatim), spelling ? t('Right first time') : t('Result')];
  const rows = players.map(({ name, answers, text }) => {
    const remove = button(t('Remove'), () => {
      if (confirm(t('Remove the answers of {name}, who can then try again?', { name })))
        change('remove', { name });
    });
    remove.className = 'for-teachers';
    remove.setAttribute('aria-label', t('Remove {name}', { name }));
    return make(
      'tr',
      '',
      make('th', '', verbatim(name)),
      ...answers.map(cell),
      make('td', '', `${text} `, remove),
    );
  });
  const caption = spelling
    ? t('A tick is right first time. A cross has the tries.')
    : t('Guesses for each word. Press a number to see them.');
  return tableOfRows([caption], heads, rows);
}

/**
 * @param {Messages['answers']} answers
 * @param {string[]} words
 * @param {string[]} labels
 */
function reuse(
  { words: all, notes: allNotes, showNotes, language, level, spelling },
  words,
  labels,
) {
  const notes = words.map((it) => allNotes[all.indexOf(it)]);
  const list = { words, notes, showNotes, language, spelling };
  const host = () =>
    finish(
      'answers',
      { type: 'host', mode: 'race' },
      { type: 'watch' },
      { type: 'list', ...list },
      { type: 'level', level },
    );
  const set = () => {
    shown.words = words;
    finish('answers', { type: 'puzzle', level, ...list });
  };
  return [button(labels[0], host), button(labels[1], set)];
}

on('answers', (answers) => {
  const { closed, challenge, title, due, words, players, hardest, spelling, text } = answers;
  const missed = words.filter((word) => hardest.some((it) => it.word === word));
  const hard = hardest
    .slice(0, spelling ? undefined : HARDEST_SHOWN)
    .map((it, at) => [
      at + 1,
      it.word,
      t('{some} of {all}', { some: it.missed, all: it.players }),
      decimal(it.guesses / it.players, 1),
      spelling
        ? misspellingList(it.misspellings)
        : it.wrong
            .map(([word, times]) => t('"{word}"', { word }) + (times > 1 ? ` ×${times}` : ''))
            .join(', '),
    ]);
  const heads = [t('No.'), t('Word'), t('Missed by'), t('Guesses'), t('Commonest wrong tries')];
  Object.assign(shown, { words, isChallenge: challenge });
  drawKind();
  remember(true);
  write('answers-text', text);
  $('hardest').replaceChildren(
    ...(hard.length ? [table(t('The hardest words'), heads, hard, -1)] : []),
  );
  $('answers-grid').replaceChildren(...(players.length ? [grid(answers)] : []));
  $('answers-title').replaceChildren(
    title ? verbatim(title) : challenge ? t('Challenge') : t('Answers'),
  );
  show('show-handout', !title);
  show('due-form', due);
  field($form('due-form'), 'due').value = due ?? '';
  show('same-player', players.length > 1 && !title);
  for (const [at, which] of ['name', 'as'].entries())
    field($form('join-names'), which).replaceChildren(
      ...players.map(({ name }, place) => new Option(name, name, false, place === at)),
    );
  $('reuse').replaceChildren(
    ...reuse(answers, words, [t('Host a lesson on these words'), t('New puzzle of these words')]),
    ...(missed.length
      ? reuse(answers, missed, [
          t('Host a lesson on the missed words'),
          t('New puzzle of the missed words'),
        ])
      : []),
  );
  write('close-puzzle', closed ? t('Open the puzzle again') : t('Close the puzzle'));
  $('close-puzzle').onclick = () => change(closed ? 'open' : 'close');
});

onSubmit('join-names', (form) => {
  const [name, old] = ['name', 'as'].map((it) => field(form, it).value);
  const question = t('Make {name} and {old} one player, called {old}? That cannot be undone.', {
    name,
    old,
  });
  if (name === old || confirm(question)) change('join', { name, as: old });
});

onSubmit('due-form', (form) =>
  finish('answers', request('due', { due: field(form, 'due').value })),
);
$('refresh-answers').onclick = refresh;
$('show-handout').onclick = () => openHandout();
$('download-answers').onclick = () =>
  download(t('answers-{code}', { code: shown.code }), request('xlsx'), $('answers'));
$('erase-puzzle').onclick = async () => {
  if (!confirm(t('Erase this puzzle and all its answers, for good?'))) return;
  if (await act(request('erase'), $('answers'))) {
    remember(false);
    dialog('answers').close();
  }
};
