// A word list that is being put together. It outlasts its dialog and a reload, until it is used.

import { keptDraft } from '../core/storage.js';

/** @import { SpellingTest } from '../types.js' */
/** @typedef {{word: string, note: string, isWanted: boolean}} Entry */
/** @typedef {'list' | 'file' | 'typed' | 'added'} Origin */
/** @typedef {Entry & {key: string}} Row */
/** @typedef {ReturnType<typeof blank>} Draft */

const blank = () => ({
  isTouched: false,
  /** Whether the list in use has been asked for and has come, with its language. */
  isLoaded: false,
  language: '',
  showNotes: false,
  shuffle: false,
  spelling: /** @type {SpellingTest | null} */ (null),
  typed: '',
  fileName: '',
  /** @type {Record<Origin, Entry[]>} */
  parts: { list: [], file: [], typed: [], added: [] },
  /** Her corrections are kept apart, so that they apply again when a part is read again. */
  edits: /** @type {Record<string, Partial<Entry>>} */ ({}),
});

/** @type {Draft} */
export const draft = keptDraft.get() ?? blank();

/** @param {Partial<Draft>} changes */
export function changeDraft(changes) {
  Object.assign(draft, changes);
  keptDraft.set(draft.isTouched ? draft : null);
}

export const forgetDraft = () => changeDraft(blank());

/**
 * @param {Origin} origin
 * @param {Entry[]} entries
 */
export const setPart = (origin, entries) =>
  changeDraft({ parts: { ...draft.parts, [origin]: entries } });

/**
 * @param {string} key
 * @param {Partial<Entry>} correction
 */
export const edit = (key, correction) =>
  changeDraft({
    isTouched: true,
    edits: { ...draft.edits, [key]: { ...draft.edits[key], ...correction } },
  });

/** @returns {Row[]} */
export function draftRows() {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return Object.entries(draft.parts).flatMap(([origin, entries]) =>
    entries.map((entry) => {
      const name = `${origin} ${entry.word}`;
      seen.set(name, (seen.get(name) ?? 0) + 1);
      const key = `${seen.get(name)} ${name}`;
      return { ...entry, ...draft.edits[key], key };
    }),
  );
}

/** Before another file takes its place. One that she has not touched was more likely the wrong one. */
export function keepCorrectedFile() {
  const rows = draftRows().filter((it) => it.key.split(' ')[1] === 'file');
  if (!rows.some((it) => it.key in draft.edits)) return;
  const kept = rows
    .filter((it) => it.isWanted)
    .map(({ word, note }) => ({ word, note, isWanted: true }));
  const edits = Object.entries(draft.edits).filter(([key]) => !rows.some((it) => it.key === key));
  changeDraft({ edits: Object.fromEntries(edits) });
  setPart('list', [...draft.parts.list, ...kept]);
  setPart('file', []);
}

export const wantedRows = () => draftRows().filter((it) => it.isWanted && it.word.trim());

/** @param {Row[]} rows */
export const asRequest = (rows) => ({
  words: rows.map((it) => it.word),
  notes: rows.map((it) => it.note),
  language: draft.language || null,
});
