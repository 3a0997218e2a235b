// What the browser keeps. A browser that forbids storage still plays, but forgets on a reload.

/** @import { Board, Messages, Said, WordList } from '../types.js' */

/**
 * @template T
 * @typedef {{get: () => T | null, set: (value: T | null) => void}} Slot
 */

/**
 * @template T
 * @param {'sessionStorage' | 'localStorage'} area
 * @param {string} name
 * @returns {Slot<T>}
 */
function slot(area, name) {
  // Two servers can share an origin, under different paths.
  const key = `${location.pathname}${name}`;
  return {
    get() {
      try {
        return JSON.parse(window[area].getItem(key) ?? 'null');
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
      } catch {
        // It is forbidden or full.
      }
    },
  };
}

export const shownCode = new URLSearchParams(location.search).get('show');

// This tab's visit. A projector has one of its own.
/** @type {Slot<string>} */
export const keptVisit = slot('sessionStorage', `visit${shownCode ?? ''}`);

// Guesses and chat that the server has not confirmed.
/** @type {Slot<import('./requests.js').Unconfirmed[]>} */
export const keptGuesses = slot('sessionStorage', `guesses${shownCode ?? ''}`);

// A room's last board, which the server forgets when the round ends.
/** @type {Slot<{round: string, board: Board}>} */
export const keptBoard = slot('sessionStorage', 'board');

// The pencil's marks by letter, in the latest rounds. They follow a round to another tab.
/** @type {Slot<{round: string, marks: Record<string, string>}[]>} */
export const keptMarks = slot('localStorage', 'pencil');

/** @type {Slot<{code: string, said: Said[]}>} */
export const keptChat = slot('sessionStorage', 'chat');

// The claimed name that this tab has, and its seat in a lesson or a puzzle, for when its visit has ended.
/** @type {Slot<string>} */
export const tabsName = slot('sessionStorage', 'name');
/** @type {Slot<{code: string, ticket: string}>} */
export const tabsSeat = slot('sessionStorage', 'class');

// Whether a new tab should ask for another's visit.
/** @type {Slot<boolean>} */
export const hasTab = slot('localStorage', 'tab');

// The visit of an open tab, which may be asleep when it is asked.
/** @type {Slot<{visit: string, name: string, until: number}>} */
export const openVisit = slot('localStorage', 'open');

/**
 * @typedef {{code: string, name: string, ticket: string, time: number, isHost?: boolean,
 *   isClass?: boolean, hasLeft?: boolean, isRemoved?: boolean, isPupil?: boolean}} Seat
 */

// For whoever closes the tab, or scans the QR code again. The latest comes first.
/** @type {Slot<Seat | Seat[]>} */
export const keptSeats = slot('localStorage', 'seat');

// Attempts at puzzles, the latest first. Several children may share the device.
/** @type {Slot<{code: string, name: string, ticket: string, isOver?: boolean}[]>} */
export const keptAttempts = slot('localStorage', 'attempts');

// The puzzles that were set here, or whose answers were opened.
/** @type {Slot<{code: string, key: string, words: string[], isChallenge?: boolean}[]>} */
export const keptPuzzles = slot('localStorage', 'puzzles');

// The classes that were made or opened here, and the code of the one that this tab is in.
/** @type {Slot<{code: string, key: string, title: string}[]>} */
export const keptClasses = slot('localStorage', 'classes');
/** @type {Slot<string>} */
export const tabsClass = slot('sessionStorage', 'teaching');

// New slips, which the server shows only once. They end with the tab, since pupils may be next at the device.
/** @type {Slot<{code: string, name: string, slip: string}[]>} */
export const keptSlips = slot('sessionStorage', 'slips');

// The pupils who have used their slips here, the latest first.
/** @type {Slot<Omit<Messages['pupil'], 'type'>[]>} */
export const keptPupils = slot('localStorage', 'pupils');

// The list that a guest practises.
/** @type {Slot<Pick<WordList, 'words' | 'notes' | 'language' | 'spelling'>>} */
export const keptSpellings = slot('localStorage', 'spellings');
/** @type {Slot<boolean>} */
export const isSoundOff = slot('localStorage', 'silent');

// The puzzle that this tab has open, for a reload.
/** @type {Slot<{code: string, dialog: string}>} */
export const tabsPuzzle = slot('sessionStorage', 'puzzle');

// A word list that has not been used yet. It ends with the tab, since pupils may be next at the device.
/** @type {Slot<import('../teacher/word-draft.js').Draft>} */
export const keptDraft = slot('sessionStorage', 'draft');

/** @typedef {{name: string, key: string}} Login */

// Only if their owners ask. Earlier releases stored one, and no list.
/** @type {Slot<Login | Login[]>} */
const logins = slot('localStorage', 'login');

export const keptLogins = () => [logins.get() ?? []].flat();

/**
 * As the server spells it: "Tom Lee" is "Tom-Lee".
 * @param {string} typed
 */
const tidy = (typed) =>
  typed
    .replace(/[’‘´`]/g, "'")
    .replace(/\p{Cf}/gu, '')
    .normalize('NFKC')
    .split(/[\s‐–-]/)
    .filter(Boolean)
    .join('-');

/**
 * @param {string} one
 * @param {string | null | undefined} other
 */
export const isSameName = (one, other) =>
  tidy(one).toLowerCase() === tidy(other ?? '').toLowerCase();

/** @param {string | null | undefined} name */
export const keptLogin = (name) => keptLogins().find((it) => isSameName(it.name, name)) ?? null;

/**
 * Other children's keys stay on the device.
 * @param {string} name
 * @param {string | null} key
 */
export function keepKey(name, key) {
  const others = keptLogins().filter((it) => !isSameName(it.name, name));
  const all = key ? [...others, { name: tidy(name), key }] : others;
  logins.set(all.length ? all : null);
}

// Earlier releases kept a name as it was typed, and so one name could have several keys.
for (const { name, key } of keptLogins()) keepKey(name, key);

// A closed tab that is opened again gets its storage back, and may be the next child's.
export const CLOSED_AFTER = 60_000;
/** @type {Slot<number>} */
export const lastSeen = slot('sessionStorage', 'seen');
export const hasLostLogin =
  !!tabsName.get() &&
  !keptLogin(tabsName.get()) &&
  Date.now() - (lastSeen.get() ?? Infinity) > CLOSED_AFTER;
if (hasLostLogin)
  for (const it of [
    keptVisit,
    keptGuesses,
    keptBoard,
    keptChat,
    keptDraft,
    tabsName,
    tabsSeat,
    tabsPuzzle,
    tabsClass,
    keptSlips,
  ])
    it.set(null);
