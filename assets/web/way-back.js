// The ways back to a seat: by itself in the tab that had it, and as an offer in any other.

import { $, properNames, show, write } from './dom.js';
import { t } from './language.js';
import { isForPuzzle } from './puzzle.js';
import { ask } from './requests.js';
import { line, on } from './socket.js';
import { act, complain, say } from './speech.js';
import { redraw, state, view } from './state.js';
import { keptLogin, keptSeat, shownCode, tabsClass } from './storage.js';

/** Longer than the server keeps a seat, since a tab in the background may hold it unseen. */
const OFFERED_FOR = { room: 30 * 60_000, class: 24 * 60 * 60_000 };
/** The code of a class that waits for the name which has logged in. */
let ownClass = '';

function lastSeat() {
  const kept = shownCode === null ? keptSeat.get() : null;
  return kept && Date.now() - kept.time < OFFERED_FOR[kept.isClass ? 'class' : 'room']
    ? kept
    : null;
}

/**
 * It gets nobody a seat, but tells the room of a removal or a mute.
 * @param {string} code
 */
export const lastTicket = (code) => (lastSeat()?.code === code ? lastSeat()?.ticket : undefined);

/** A class keeps the points of someone who has left, who is asked only at its door. */
function offer() {
  const kept = state.player && !state.seat && !line.stoppedFor ? lastSeat() : null;
  // The seat of a claimed name is offered only once the child has said that it is theirs.
  if (!kept || (keptLogin(kept.name) && !state.player?.claimed)) return null;
  if (state.wantedCode)
    return kept.code === state.wantedCode && (kept.isClass || !kept.hasLeft) ? kept : null;
  return !kept.hasLeft || (kept.isClass && kept.isRemoved) ? kept : null;
}

function label() {
  const kept = offer();
  if (kept) properNames.add(kept.name).add(kept.code);
  if (ownClass) return t('Back to your class {code}', { code: ownClass });
  if (kept?.isRemoved) return t('Ask to come back as {name}', { name: kept.name });
  return kept ? t('Back to room {code} as {name}', { code: kept.code, name: kept.name }) : '';
}

/** @param {boolean} isRemoved */
function noteRemoval(isRemoved) {
  const kept = lastSeat();
  if (kept) keptSeat.set({ ...kept, isRemoved });
}

function noteLeaving() {
  const kept = lastSeat();
  if (kept) keptSeat.set({ ...kept, hasLeft: true });
  tabsClass.set(null);
}

/**
 * Resolves to whether this browser had a seat there under that name, and has it again.
 * @param {string} code
 * @param {string} name
 */
export async function goBack(code, name) {
  const kept = offer();
  if (kept?.code !== code || kept.name.toLowerCase() !== name.toLowerCase()) return false;
  const refusal = await ask({ type: 'rejoin', code, ticket: kept.ticket });
  if (refusal) {
    noteLeaving();
    complain(refusal, state.wantedCode ? $('join') : null);
    redraw();
  }
  return !refusal;
}

view(
  () => [label()],
  () => {
    show('way-back', label());
    write('go-back', label());
  },
);

$('go-back').onclick = () => {
  const [code, kept] = [ownClass, offer()];
  ownClass = '';
  if (code) act({ type: 'join', code });
  else if (kept) goBack(kept.code, kept.name);
};

function keep() {
  const { seat, player, room } = state;
  if (!seat?.ticket || !player || !room || line.stoppedFor) return;
  const { code, ticket } = seat;
  keptSeat.set({ code, ticket, name: player.name, time: Date.now(), isClass: room.class });
  tabsClass.set(room.class ? { code, ticket } : null);
}
view(() => [state.seat, state.player?.name, state.room], keep);
addEventListener('pagehide', keep);

// A class outlasts a visit, as when a laptop is shut over lunch.
on('welcome', ({ resumed }) => {
  const seat = tabsClass.get();
  if (resumed || !seat || (state.wantedCode && isForPuzzle(seat.code))) return;
  // Later than the welcome, which would cancel it.
  queueMicrotask(async () => {
    const refusal = await ask({ type: 'rejoin', ...seat });
    if (!refusal) return;
    noteLeaving();
    say(refusal);
  });
});

on('waiting', ({ code }) => (ownClass = state.seat ? '' : code));
on('player', ({ claimed }) => claimed || (ownClass = ''));
on('seated', () => (ownClass = ''));
on('notice', ({ kind }) => kind === 'parting' && noteLeaving());
on('unseated', noteLeaving);
on('removed', () => noteRemoval(true));
on('admitted', () => noteRemoval(false));
on('closed', ({ reason }) => reason === 'kicked' && noteLeaving());
