// The words of a list with their notes, each of which can be corrected or left out.

import { $, $input, all, cast, make, show } from '../core/dom.js';
import { t } from '../core/language.js';

/** @import { Messages } from '../types.js' */

/**
 * @param {string} label
 * @param {string} value
 */
function textField(label, value) {
  const field = Object.assign(make('input'), { value, dir: 'auto', maxLength: 250 });
  field.setAttribute('aria-label', label);
  field.setAttribute('autocapitalize', 'none');
  return field;
}

/**
 * @param {string} word
 * @param {string} note
 * @param {string} whySkipped
 */
function row(word, note, whySkipped = '') {
  const tick = Object.assign(make('input'), { type: 'checkbox', checked: !whySkipped });
  tick.setAttribute('aria-label', word ? t('Use {word}', { word }) : t('Use this word'));
  const [wordField, noteField] = [textField(t('Word'), word), textField(t('Note'), note)];
  // Whoever corrects a word wants it.
  wordField.oninput = () => (tick.checked = true);
  const why = whySkipped ? [make('small', '', t('Skipped: {why}', { why: whySkipped }))] : [];
  return make(
    'tr',
    '',
    make('td', '', tick),
    make('td', '', wordField, ...why),
    make('td', '', noteField),
  );
}

/** @param {Partial<Messages['words']>} list */
export function fillTable({ words = [], notes = [], skipped = [] }) {
  // What was skipped comes first, or a long list would hide it.
  $('words-rows').replaceChildren(
    ...skipped.map(({ entry, text }) => row(entry, '', text)),
    ...words.map((word, at) => row(word, notes[at])),
  );
  refresh();
}

/** What is ticked, as the fields of a request. */
export function chosenWords() {
  const rows = all('#words-rows tr')
    .map((it) => all('input', it).map((field) => cast(field, HTMLInputElement)))
    .filter(([tick, word]) => tick.checked && word.value.trim());
  return {
    words: rows.map(([, word]) => word.value),
    notes: rows.map(([, , note]) => note.value),
    showNotes: $input('show-notes').checked,
  };
}

function refresh() {
  const { words, notes } = chosenWords();
  show('words-preview', $('words-rows').childElementCount);
  show('choose-notes', notes.some(Boolean));
  cast($('use-words'), HTMLButtonElement).disabled = !words.length;
}

$('words-rows').oninput = refresh;
$('add-word').onclick = () => {
  const added = row('', '');
  $('words-rows').append(added);
  refresh();
  all('input', added)[1].focus();
};
