// Which screen is shown, and what the page says about its connection.

import { $, all, show, write } from './dom.js';
import { connect, line, on } from './socket.js';
import { say } from './speech.js';
import { state, view } from './state.js';
import { keptVisit, shownCode } from './storage.js';

const isProjector = shownCode !== null;
let hasHadVisit = keptVisit.get() !== null;

view(
  () => [!!state.player, !!state.seat, state.wantedCode],
  () => {
    const { player, seat, wantedCode } = state;
    const isPlaying = player && !isProjector && !wantedCode;
    document.body.className = isProjector ? 'projecting' : seat && isPlaying ? 'in-room' : '';
    show('top', !isProjector);
    show('projector', isProjector && player);
    show('join', player && wantedCode && !isProjector);
    show('game', isPlaying);
    show('room', seat);
    show('leave', seat);
    show('menu', isPlaying);
    show('open-account', isPlaying);
    for (const item of all('.alone')) item.hidden = !!seat;
  },
);

view(
  () => [line.trouble, line.isStopped],
  () => {
    show('banner', line.trouble);
    write('banner-text', line.trouble);
    show('reconnect', line.isStopped);
  },
);

$('reconnect').onclick = connect;

on('notice', ({ kind, text }) => {
  if (kind !== 'operator') return;
  show('operator', true);
  write('operator-text', text);
});
$('operator-seen').onclick = () => show('operator', false);

on('welcome', ({ resumed }) => {
  if (!resumed) show('operator', false);
  if (hasHadVisit && !resumed) say("I couldn't get your last game back, so here is a new one.");
  hasHadVisit = true;
});
