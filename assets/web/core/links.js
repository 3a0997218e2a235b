// Links with a key after their #, which is never sent in a request and so is in no log.

import { setAddress } from './history.js';
import { on } from './socket.js';
import { state } from './state.js';

/**
 * The key leaves the address bar, where a projector would show it.
 * @param {RegExp} pattern
 * @param {(...parts: string[]) => unknown} follow Gets the pattern's groups.
 */
export function onLink(pattern, follow) {
  const check = () => {
    const match = location.hash.match(pattern);
    if (!match || !state.player) return;
    setAddress();
    follow(...match.slice(1));
  };
  on('prompt', check);
  addEventListener('hashchange', check);
}
