// The words of a list with their notes, each of which can be corrected or left out.

import { $, all, cast, make, show, write } from '../core/dom.js';
import { t } from '../core/language.js';
import { complain } from '../core/speech.js';
import { asRequest, draft, draftRows, edit, setPart, wantedRows } from './word-draft.js';
import { exchange, inTurn } from './word-reading.js';

/** @import { Row } from './word-draft.js' */

/** The list is full before. */
const MOST_JUDGED = 700;
const NOTE_LETTERS = 200;
/** @type {Map<string, {kept: boolean, problem: string | null}>} */
let verdicts = new Map();
/** By their keys. They stay, so that a field keeps its focus. */
let drawn = /** @type {Map<string, HTMLElement>} */ (new Map());
let pause = 0;

export const usableRows = () => wantedRows().filter((it) => verdicts.get(it.key)?.kept ?? true);
export const problems = () => all('#words-rows small').filter((it) => it.textContent);

async function judge() {
  const rows = wantedRows();
  const list = await exchange({ type: 'checkWords', ...asRequest(rows.slice(0, MOST_JUDGED)) });
  if (typeof list === 'string') return complain(list, $('words'));
  const beyond = { kept: false, problem: t('the list is full') };
  verdicts = new Map(rows.map((it, at) => [it.key, list.rows[at] ?? beyond]));
  drawTable();
}

/** @param {number} delay For someone who is still typing. */
export function judgeRows(delay = 0) {
  clearTimeout(pause);
  drawTable();
  if (delay) pause = setTimeout(inTurn, delay, judge);
  else inTurn(judge);
}

/**
 * @param {string} label
 * @param {(value: string) => void} change
 */
function textField(label, change) {
  const field = Object.assign(make('input'), { dir: 'auto', maxLength: NOTE_LETTERS });
  field.setAttribute('aria-label', label);
  field.setAttribute('autocapitalize', 'none');
  field.oninput = () => {
    change(field.value);
    judgeRows(300);
  };
  return field;
}

/** @param {string} key */
function blankRow(key) {
  const tick = Object.assign(make('input'), { type: 'checkbox' });
  tick.onchange = () => {
    edit(key, { isWanted: tick.checked });
    judgeRows();
  };
  // Whoever corrects a word wants it.
  const wordField = textField(t('Word'), (word) => edit(key, { word, isWanted: true }));
  const noteField = textField(t('Note'), (note) => edit(key, { note }));
  const cells = [[tick], [wordField, make('small')], [noteField]];
  return make('tr', '', ...cells.map((it) => make('td', '', ...it)));
}

/** @param {Row} row */
function drawRow({ key, word, note, isWanted }) {
  const element = drawn.get(key) ?? blankRow(key);
  const [tick, ...fields] = all('input', element).map((it) => cast(it, HTMLInputElement));
  tick.checked = isWanted;
  tick.setAttribute('aria-label', word ? t('Use {word}', { word }) : t('Use this word'));
  for (const [at, text] of [word, note].entries())
    if (fields[at].value !== text) fields[at].value = text;
  const { kept = true, problem: why = null } = (isWanted && word.trim() && verdicts.get(key)) || {};
  const said = why && (kept ? t('Without its note: {why}', { why }) : t('Skipped: {why}', { why }));
  const isHeading = !isWanted && draft.edits[key]?.isWanted === undefined;
  const [remark] = all('small', element);
  remark.textContent = said;
  remark.dataset.aside = isHeading ? t('a heading or a remark') : '';
  fields[0].setAttribute('aria-invalid', `${!kept}`);
  return element;
}

function drawTable() {
  const rows = draftRows();
  drawn = new Map(rows.map((row) => [row.key, drawRow(row)]));
  const [body, elements] = [$('words-rows'), [...drawn.values()]];
  const current = new Set(/** @type {Element[]} */ (elements));
  for (const old of [...body.children]) if (!current.has(old)) old.remove();
  for (const [at, element] of elements.entries())
    if (body.children[at] !== element) body.insertBefore(element, body.children[at] ?? null);
  const usable = usableRows();
  const skipped = rows.filter((it) => it.word.trim()).length - usable.length;
  const counts = [t(['{n} word will be used.', '{n} words will be used.'], { n: usable.length })];
  if (skipped) counts.push(t(['{n} is left out.', '{n} are left out.'], { n: skipped }));
  write('words-report', rows.length ? counts.join(' ') : '');
  show('words-preview', rows.length);
  show('clear-words', rows.length);
  show('next-problem', problems().length);
  show(
    'choose-notes',
    usable.some((it) => it.note),
  );
  cast($('use-words'), HTMLButtonElement).disabled = !usable.length;
}

/** @param {HTMLElement | undefined} problem */
export const goTo = (problem) => problem?.closest('td')?.querySelector('input')?.focus();

let visited = -1;
$('next-problem').onclick = () => goTo(problems()[(visited = (visited + 1) % problems().length)]);
$('add-word').onclick = () => {
  setPart('added', [...draft.parts.added, { word: '', note: '', isWanted: true }]);
  drawTable();
  all('#words-rows tr:last-child input')[1].focus();
};
