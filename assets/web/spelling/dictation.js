// Gives the word that is to be spelt: it is spoken, or else it is looked at and covered.

import { $, make, show, verbatim, write } from '../core/dom.js';
import { t } from '../core/language.js';
import { announce, say } from '../core/speech.js';
import { isOnClassPage, isSpelling, redraw, roundId, state, view } from '../core/state.js';
import { isSoundOff } from '../core/storage.js';
import { fill, guessField } from '../play/guessing.js';
import { focusControls } from '../play/play.js';
import { fallSilent, speak, voiceFor, voicesListed } from './voice.js';

/** A list in another alphabet has no language of its own, and so no voice. */
const SPEAKABLE = /^[\p{Script=Latin}' -]+$/u;
let wantsSound = !isSoundOff.get();
let hasVoiceFailed = false;
/** The round whose word has been given, so that a lost connection does not give it again. */
let given = '';

/** A teacher's own round goes on behind her class's page. */
const toSpell = () => (isSpelling() && !isOnClassPage() ? state.board?.toSpell : undefined);
/** After a try, a look would be the answer. */
const mayLook = () => !!toSpell()?.word && !state.board?.guesses;

function usableVoice() {
  const { word, language = '' } = toSpell() ?? {};
  return word && SPEAKABLE.test(word) && !hasVoiceFailed ? voiceFor(language) : undefined;
}

function look() {
  const word = toSpell()?.word ?? '';
  state.isLooking = mayLook();
  redraw();
  if (!state.isLooking) return;
  // Or it could be copied a letter at a time.
  fill('');
  announce(`${t('Look at this word:')} ${word}. ${[...word].join(', ')}.`);
}

/** It is the word, its sentence and the word again, as a teacher would say them. */
function give(isSlow = false) {
  const [{ word, sentence } = { word: null, sentence: null }, voice] = [toSpell(), usableVoice()];
  if (!word || !voice || !wantsSound) return look();
  state.isLooking = false;
  redraw();
  speak(sentence && !isSlow ? [word, sentence, word] : [word], voice, isSlow, (why) => {
    // A browser speaks only once the page has been touched.
    if (why === 'not-allowed') return say(t('Press “Say it again” to hear the word.'));
    hasVoiceFailed = true;
    look();
  });
}

const currentWord = () => (toSpell()?.word ? `${roundId()} ${toSpell()?.word}` : '');

view(
  () => [currentWord()],
  async () => {
    const round = currentWord();
    if (!round) return given && fallSilent();
    if (round === given) return;
    [given, state.isLooking] = [round, false];
    await voicesListed();
    if (round === currentWord()) give();
  },
);

view(
  () => [state.board, state.prompt, state.isLooking, wantsSound, !!usableVoice()],
  () => {
    const { word, sentence, copy } = toSpell() ?? {};
    const isHeard = usableVoice() && wantsSound;
    const shown = copy ? [copy] : state.isLooking && word ? [word, sentence] : [];
    const lines = shown.flatMap((it, at) => (it ? [make(at ? 'p' : 'b', '', verbatim(it))] : []));
    $('look').replaceChildren(...lines);
    show('look', lines.length);
    show('voice', isHeard && !copy);
    show('look-again', mayLook() && !isHeard && !state.isLooking);
    show('sound', usableVoice());
    $('sound').setAttribute('aria-pressed', `${wantsSound}`);
    write('guess-label', isSpelling() ? t('Spell it:') : t('Your guess'));
    write('guess', isSpelling() ? t('Check') : t('Guess'));
  },
);

/** @param {boolean} isSlow */
function sayAgain(isSlow) {
  give(isSlow);
  guessField.focus({ preventScroll: true });
}
$('say-again').onclick = () => sayAgain(false);
$('say-slowly').onclick = () => sayAgain(true);
$('look-again').onclick = look;

$('sound').onclick = () => {
  wantsSound = !wantsSound;
  isSoundOff.set(!wantsSound || null);
  fallSilent();
  give();
  focusControls();
};

// The Enter that asked for this word may still be held down.
$('cover').onkeydown = (event) => !(event.repeat && event.key === 'Enter');
$('cover').onclick = () => {
  state.isLooking = false;
  // That also takes the word out of what a screen reader was last told.
  announce(t('Spell it:'));
  redraw();
};

guessField.addEventListener('beforeinput', (event) => {
  if (isSpelling() && event.inputType === 'insertReplacementText') event.preventDefault();
});
