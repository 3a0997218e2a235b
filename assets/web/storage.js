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

/** For a child who scans the QR code again, and so gets a new tab. @type {ReturnType<typeof slot<{code: string, name: string, ticket: string}>>} */
export const keptSeat = slot('localStorage', 'seat');

/** Only if its owner asks. @type {ReturnType<typeof slot<{name: string, key: string}>>} */
export const keptLogin = slot('localStorage', 'login');
