// Which screen is shown, and what the page says about its connection.

import { closeDialogs } from './dialogs.js';
import { $, all, show, write } from './dom.js';
import { t } from './language.js';
import { connect, line, on, post } from './socket.js';
import { say } from './speech.js';
import { isOnClassPage, redraw, state, view } from './state.js';
import { keptVisit, shownCode, tabsSeat } from './storage.js';
import { hasTouch } from './taps.js';

const UNWELCOME = ['kicked', 'banned'];
/** Nobody is there to press OK. */
const SHOWN_ON_THE_WALL = 60_000;
const isProjector = shownCode !== null;
let hasHadVisit = keptVisit.get() !== null;
let wasInRoom = false;
let announcement = '';
let dismissal = 0;

view(
  () => [
    !!state.player,
    !!state.seat,
    !!state.puzzle,
    isOnClassPage(),
    state.wantedCode,
    line.stoppedFor,
  ],
  () => {
    const { player, seat, wantedCode } = state;
    // What it last showed may by now be someone else's.
    const hasMoved = line.stoppedFor === 'replaced';
    if (hasMoved) closeDialogs();
    const isTeaching = isOnClassPage() && !isProjector && !hasMoved;
    const isPlaying = player && !isProjector && !wantedCode && !hasMoved && !isTeaching;
    const screen = isProjector ? 'projecting' : isPlaying ? (seat ? 'in-room' : 'on-own') : '';
    document.body.className = `${screen} ${hasTouch ? 'touch' : ''}`;
    show('top', !isProjector && !isTeaching);
    show('class', isTeaching);
    show('projector', isProjector && player);
    show('join', player && wantedCode && !isProjector && !hasMoved);
    show('game', isPlaying);
    show('room', seat);
    show('leave', seat);
    show('menu', isPlaying);
    show('open-account', isPlaying);
    for (const item of all('.alone')) item.hidden = !!(seat || state.puzzle);
    for (const item of all('.in-puzzle')) item.hidden = !state.puzzle;
  },
);

view(
  () => [line.trouble, line.stoppedFor, announcement],
  () => {
    show('banner', line.trouble);
    write('banner-text', line.trouble);
    show('reconnect', line.stoppedFor);
    write(
      'reconnect',
      UNWELCOME.includes(line.stoppedFor) ? t('Try again') : t('Keep playing here'),
    );
    show('operator', announcement && !line.trouble);
    write('operator-text', announcement);
  },
);

$('reconnect').onclick = connect;

function dismiss() {
  announcement = '';
  redraw();
}

on('notice', ({ kind, text }) => {
  if (kind !== 'operator') return;
  announcement = text;
  // The reply has the player's name, if that is what the operator has changed.
  post({ type: 'ping' });
  clearTimeout(dismissal);
  if (isProjector) dismissal = setTimeout(dismiss, SHOWN_ON_THE_WALL);
});
$('operator-seen').onclick = dismiss;

on('seated', () => (wasInRoom = true));
on('unseated', () => (wasInRoom = false));
on('welcome', ({ resumed }) => {
  if (!resumed) dismiss();
  if (hasHadVisit && !resumed && !tabsSeat.get())
    say(
      wasInRoom
        ? t(
            "You're not in the room any more, so here is a game of your own. To go on together, ask the host for the code.",
          )
        : t("I couldn't get your last game back, so here is a new one."),
    );
  [hasHadVisit, wasInRoom] = [true, false];
});
