// Offers the seat that this browser had in another tab, such as one that was closed by mistake.

import { $, show, write } from './dom.js';
import { ask } from './requests.js';
import { line, on } from './socket.js';
import { complain } from './speech.js';
import { redraw, state, view } from './state.js';
import { keptSeat, shownCode } from './storage.js';

/** Longer than the server keeps a seat, since a tab in the background may hold it unseen. */
const OFFERED_FOR = 30 * 60_000;
let offer = shownCode === null ? keptSeat.get() : null;
if (offer && Date.now() - offer.time > OFFERED_FOR) forget();

function forget() {
  keptSeat.set((offer = null));
}

/**
 * Resolves to whether this browser had a seat there under that name, and has it again.
 * @param {string} code
 * @param {string} name
 */
export async function goBack(code, name) {
  if (offer?.code !== code || offer.name.toLowerCase() !== name.toLowerCase()) return false;
  const refusal = await ask({ type: 'rejoin', code, ticket: offer.ticket });
  if (refusal) {
    forget();
    complain(refusal, state.wantedCode ? $('join') : null);
    redraw();
  }
  return !refusal;
}

const isOffered = () =>
  state.player && !state.seat && offer && [offer.code, ''].includes(state.wantedCode);
view(
  () => [isOffered()],
  () => {
    show('way-back', isOffered());
    write('go-back', `Back to room ${offer?.code} as ${offer?.name}`);
  },
);

$('go-back').onclick = () => offer && goBack(offer.code, offer.name);

function keep() {
  const { seat, player } = state;
  if (seat?.ticket && player && line.stoppedFor !== 'kicked')
    keptSeat.set({ code: seat.code, name: player.name, ticket: seat.ticket, time: Date.now() });
}
view(() => [state.seat, state.player?.name, state.room], keep);
addEventListener('pagehide', keep);
on('seated', () => (offer = null));
on('closed', ({ reason }) => reason === 'kicked' && shownCode === null && forget());
on('unseated', () => shownCode === null && forget());
