// A word list that is being put together. It outlasts its dialog and a reload, until it is used.

import { keptDraft } from '../core/storage.js';

/** @typedef {{word: string, note: string, isWanted: boolean}} Entry */
/** @typedef {'list' | 'file' | 'typed' | 'added'} Origin */
/** @typedef {Entry & {key: string}} Row */
/** @typedef {ReturnType<typeof blank>} Draft */

const blank = () => ({
  isTouched: false,
  /** It is empty until the server has named it, along with the list in use. */
  language: '',
  showNotes: false,
  shuffle: false,
  typed: '',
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

export const wantedRows = () => draftRows().filter((it) => it.isWanted && it.word.trim());

/** @param {Row[]} rows */
export const asRequest = (rows) => ({
  words: rows.map((it) => it.word),
  notes: rows.map((it) => it.note),
  language: draft.language || null,
});
