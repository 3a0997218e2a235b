// What the browser keeps. A browser that forbids storage still plays, but forgets on a reload.

/**
 * @template T
 * @param {'sessionStorage' | 'localStorage'} area
 * @param {string} name
 * @returns {{get: () => T | null, set: (value: T | null) => void}}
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

/** This tab's visit. A projector has one of its own. @type {ReturnType<typeof slot<string>>} */
export const keptVisit = slot('sessionStorage', `visit${shownCode ?? ''}`);

/** Guesses that the server has not confirmed. @type {ReturnType<typeof slot<import('./requests.js').Unconfirmed[]>>} */
export const keptGuesses = slot('sessionStorage', `guesses${shownCode ?? ''}`);

/** A room's last board, which the server forgets when the round ends. @type {ReturnType<typeof slot<{round: string, board: import('./types.js').Board}>>} */
export const keptBoard = slot('sessionStorage', 'board');

/** @type {ReturnType<typeof slot<{code: string, said: import('./types.js').Messages['chat'][]}>>} */
export const keptChat = slot('sessionStorage', 'chat');

/** For whoever closes the tab, or scans the QR code again. @type {ReturnType<typeof slot<{code: string, name: string, ticket: string, time: number}>>} */
export const keptSeat = slot('localStorage', 'seat');

/** Only if its owner asks. @type {ReturnType<typeof slot<{name: string, key: string}>>} */
export const keptLogin = slot('localStorage', 'login');
