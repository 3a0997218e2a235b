// Counts a round's time down. It is the server that ends the round.

import { all } from '../core/dom.js';
import { on } from '../core/socket.js';

const LATE_SECONDS = 15;
/** @type {number | null} */
let end = null;
let ticking = 0;

function tick() {
  const seconds = Math.max(0, Math.ceil(((end ?? 0) - Date.now()) / 1000));
  for (const clock of all('.clock')) {
    clock.textContent =
      end === null ? '' : `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`;
    clock.classList.toggle('late', seconds <= LATE_SECONDS);
  }
}

/** @param {number | null} msLeft */
function set(msLeft) {
  end = msLeft === null ? null : Date.now() + msLeft;
  clearInterval(ticking);
  if (end !== null) ticking = setInterval(tick, 250);
  tick();
}

on('room', ({ msLeft }) => set(msLeft));
on('unseated', () => set(null));
on('welcome', () => set(null));
