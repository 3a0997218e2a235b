// Playing a puzzle, and the ways back to it.

import { $, make, properNames, show, verbatim, write } from '../core/dom.js';
import { offer } from '../core/known.js';
import { showLatest } from './fit.js';
import { t } from '../core/language.js';
import { CODE_LENGTH } from '../core/links.js';
import { agrees } from '../core/losses.js';
import { ask } from '../core/requests.js';
import { on } from '../core/socket.js';
import { act, complain, say } from '../core/speech.js';
import { isGuessing, redraw, state, view } from '../core/state.js';
import { isSameName, keptAttempts, tabsSeat } from '../core/storage.js';

const MOST_KEPT = 100;
const MOST_OFFERED = 8;
/** Of the attempt that this tab is in. */
let ticket = /** @type {string | undefined} */ (undefined);
let hadPuzzle = false;

const attempts = () => keptAttempts.get() ?? [];

/**
 * The server's rule, by which no code names both a room and a puzzle.
 * @param {string} code
 */
export const isForPuzzle = (code) =>
  code.length === CODE_LENGTH &&
  [...code].reduce((sum, it) => sum + '234789CHJKMQRTWXZ'.indexOf(it), 0) % 2 === 1;

/** @param {string} name */
export const forgetAttemptsOf = (name) =>
  keptAttempts.set(attempts().filter((it) => it.name !== name));

/**
 * Resolves to whether this browser had an attempt under that name, and has it again.
 * @param {string} code
 * @param {string} name
 */
export async function goOn(code, name) {
  const kept = attempts().find((it) => it.code === code && isSameName(it.name, name));
  if (!kept || !agrees({ type: 'rejoin', code, ticket: kept.ticket })) return false;
  const refusal = await ask({ type: 'rejoin', code, ticket: kept.ticket });
  complain(refusal, state.wantedCode ? $('join') : null);
  // The ticket may work again, as when the puzzle is opened, so it is only no longer offered.
  // Whoever set the puzzle may have joined the attempt to another name.
  ticket = kept.ticket;
  note(refusal ? { isOver: true } : { name: state.puzzle?.name ?? name });
  followOwnAttempt();
  return !refusal;
}

/** @param {{name?: string, isOver?: boolean}} change */
function note(change) {
  keptAttempts.set(attempts().map((it) => (it.ticket === ticket ? { ...it, ...change } : it)));
  redraw();
}

on('puzzleTicket', ({ code, name, ticket: given }) => {
  const others = attempts().filter((it) => it.code !== code || it.name !== name);
  keptAttempts.set([{ code, name, ticket: given }, ...others].slice(0, MOST_KEPT));
  followOwnAttempt();
});

on('puzzleName', ({ name }) => note({ name }));

/** Several children may have attempts here, and a new one's ticket comes after its first word. */
function followOwnAttempt() {
  if (!state.puzzle || state.player?.pupil) return;
  const { code, name, stage } = state.puzzle;
  ticket = attempts().find((it) => it.code === code && isSameName(it.name, name))?.ticket;
  tabsSeat.set(ticket ? { code, ticket } : null);
  note({ isOver: stage !== 'guessing' && stage !== 'between' });
}
view(() => [state.puzzle], followOwnAttempt);
on('board', ({ board }) => {
  // A new visit has a round of its own for a moment, before it goes back.
  if (hadPuzzle && board?.kind !== 'puzzle') tabsSeat.set(null);
  hadPuzzle = board?.kind === 'puzzle';
});
on('welcome', () => (hadPuzzle = false));

offer(() => {
  const { seat, puzzle, wantedCode } = state;
  if (seat || (puzzle && !wantedCode)) return [];
  const due = attempts().filter((it) => (wantedCode ? it.code === wantedCode : !it.isOver));
  return due.slice(0, wantedCode ? MOST_OFFERED : 1).map(({ code, name }) => {
    properNames.add(code);
    const label = t('Go on with puzzle {code} as {name}', { code, name });
    return { name, label, act: () => goOn(code, name) };
  });
});

view(
  () => [state.puzzle, state.prompt],
  () => {
    const { stage = '', number, words } = state.puzzle ?? {};
    /** @type {Record<string, string>} */
    const labels = {
      between: t('Word {number} of {words}', { number, words }),
      beforePractice: t('Practise a missed word'),
      over: t('Play on my own'),
    };
    write('again', labels[stage] ?? (state.prompt?.expects === 'again' ? state.prompt.text : ''));
    show(
      'next-player',
      state.puzzle && !['between', 'beforeRevision'].includes(stage) && !isGuessing(),
    );
    if (!state.puzzle || isGuessing()) show('puzzle-over', false);
  },
);

on('puzzle', ({ stage, number, words }) => {
  if (stage === 'practice') say(t('This one is for practice. It changes no answer.'));
  else if (stage === 'revision') say(t('First, a word that you missed before.'));
  else if (stage === 'guessing' && words > 1)
    say(t('Word {number} of {words}.', { number, words }));
});

on('puzzleOver', ({ words, text }) => {
  const rows = words.map(({ word, found, text: how }) =>
    make('li', '', make('span', '', found ? '✓ ' : '✗ ', verbatim(word)), make('small', '', how)),
  );
  $('puzzle-over').replaceChildren(make('ul', '', ...rows));
  show('puzzle-over', words.length > 1);
  say(text);
  showLatest();
});

$('leave-puzzle').onclick = () => act({ type: 'leave' });
$('report-puzzle').onclick = () => {
  const why = prompt(t('This tells whoever runs the server. What is wrong with this puzzle?'));
  if (why !== null) act({ type: 'report', name: why });
};
