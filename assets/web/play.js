// The card on which a round is played: its heading, its board, and the control that the prompt asks for.

import { row, tile } from './board.js';
import { $, $form, all, field, onSubmit, show, write } from './dom.js';
import { ask, unconfirmedGuesses } from './requests.js';
import { line, on } from './socket.js';
import { act, say } from './speech.js';
import { currentRound, lengthOf, me, redraw, roundName, state, view } from './state.js';

const guessField = field($form('guess-form'), 'text');
const secretField = field($form('secret-form'), 'text');
let turnsDrawn = 0;
/** The results need the space, unless the settings have changed since. */
let aboutLastRound = '';

view(
  () => [state.board, state.room, state.prompt, state.results, me()],
  () => {
    const { board, room, prompt, results, seat } = state;
    const about = room ?? board;
    const level = about?.level === 'easy' && 'Easy';
    write(
      'title',
      [
        board?.kind === 'daily' ? 'Daily word' : about?.title,
        level,
        roundName() || (seat && `Room ${seat.code}`),
      ]
        .filter(Boolean)
        .join(' · '),
    );
    write(
      'intro',
      (me()?.state === 'found' && 'You found it!') ||
        about?.text ||
        (prompt?.expects === 'length' ? 'Think of a word!' : 'Ready when you are.'),
    );
    if (room?.stage === 'playing') aboutLastRound = room.about;
    write(
      'about',
      room?.stage === 'between' && (!results || room.about !== aboutLastRound) ? room.about : '',
    );
    write('rules-text', about?.rules.replace(/^ +/gm, ''));
    show('rules', about);
    show('legend', about?.game.kind !== 'warmer');
  },
);

view(
  () => [state.board, state.prompt, line.isOpen || unconfirmedGuesses().length],
  () => {
    const { turns = [], guesses = 0, placed = [], asked, game } = state.board ?? {};
    const rows = turns.map((turn) => row(turn));
    const isLonger = guesses === turnsDrawn + 1;
    if (isLonger) rows.at(-1)?.classList.add('fresh');
    if (asked) rows.push(row({ guess: asked, text: state.prompt?.text ?? '' }));
    for (const { request } of line.isOpen ? [] : unconfirmedGuesses())
      if (request.type === 'guess')
        rows.push(row({ guess: request.text, text: 'Waiting to be sent' }));
    $('board').replaceChildren(...rows);
    $('board').style.setProperty('--earlier', `${guesses - turns.length}`);
    $('play').style.setProperty('--length', `${lengthOf(game) ?? 4}`);
    turnsDrawn = guesses;

    const places = Array.from({ length: lengthOf(game) ?? 0 }, (_, at) => placed[at] ?? '');
    $('placed').replaceChildren(...places.map((symbol) => tile(symbol, symbol && 'bull')));
    $('placed').setAttribute(
      'aria-label',
      `So far: ${places.map((symbol) => symbol || 'blank').join(', ')}`,
    );
    show('placed', state.prompt?.expects === 'guess' && places.length);
    // After the speech, which moves the controls too.
    if (isLonger && $('controls').contains(document.activeElement))
      setTimeout(() => $('controls').scrollIntoView({ block: 'nearest' }), 20);
  },
);

view(
  () => [state.prompt, state.wantedCode],
  () => {
    const { expects, game, text = '' } = state.prompt ?? {};
    for (const label of all(`[data-expects=${expects}] .prompt`)) label.textContent = text;
    guessField.inputMode = game?.kind === 'words' ? 'text' : 'numeric';
    for (const control of all('[data-expects]'))
      control.hidden = control.dataset.expects !== expects;
    $form('secret-form').reset();
    secretField.type = 'password';
    const focused = document.activeElement;
    // Someone who is in the middle of something keeps their place, but sees that it is their turn.
    if (
      focused?.closest('dialog[open], #host') ||
      (focused?.closest('#room form') && field($form('chat-form'), 'text').value)
    ) {
      if (expects === 'guess' || expects === 'secret')
        $('controls').scrollIntoView({ block: 'nearest' });
    } else if (expects === 'start' && state.results) {
      // Not on Start, or one Enter too many would take the results from everyone.
      $('intro').focus();
    } else focusControls();
  },
);

export function focusControls() {
  all('#controls > :not([hidden]) :is(input, select, button):not([hidden])')[0]?.focus();
}

onSubmit('guess-form', async () => {
  const text = guessField.value.trim();
  guessField.value = '';
  if (!text) return;
  guessField.focus();
  redraw();
  const refusal = await ask({ type: 'guess', text }, currentRound());
  if (!refusal) return;
  say(refusal);
  if (guessField.value) return;
  guessField.value = text;
  guessField.select();
});

on('hint', ({ guess }) => (guessField.value = guess));
on('notice', ({ kind }) => kind === 'began' && (guessField.value = ''));
on('results', () => (guessField.value = ''));

onSubmit('secret-form', (form) => {
  act({ type: 'secret', text: secretField.value });
  form.reset();
  secretField.type = 'password';
});
// A password field takes no input method, which some alphabets need.
field($form('secret-form'), 'shown').onchange = () =>
  (secretField.type = secretField.type === 'text' ? 'password' : 'text');

$('confirm').onclick = () => act({ type: 'confirm', yes: true });
$('withdraw').onclick = () => act({ type: 'confirm', yes: false });
// The Enter that won the round may still be held down.
$('again').onkeydown = (event) => !(event.repeat && event.key === 'Enter');
$('again').onclick = () => act({ type: 'again' });
$('start').onclick = () => act({ type: 'start' });
