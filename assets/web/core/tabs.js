// A new tab takes over the visit of one that is open. One that does not answer may be asleep, or may
// have been closed by the last child on a shared tablet, so its visit is only offered, by name.

import { offer } from './known.js';
import { t } from './language.js';
import { connect, line, on } from './socket.js';
import { state } from './state.js';
import { CLOSED_AFTER, hasTab, keptLogin, keptVisit, lastSeen } from './storage.js';
import { openVisit, shownCode } from './storage.js';

const PATIENCE = 600;
/** As on the server. */
const VISIT_KEPT = 30 * 60_000;
const hasChannel = shownCode === null && 'BroadcastChannel' in window;
// eslint-disable-next-line compat/compat -- Without it, each tab has a visit of its own.
const channel = hasChannel ? new BroadcastChannel(`cowsbulls${location.pathname}`) : null;
let found = () => {};

/** Resolves once this tab has another's visit, or there seems to be none. */
export function askOtherTabs() {
  if (!channel || keptVisit.get() || !hasTab.get()) return Promise.resolve();
  channel.postMessage({ asks: true });
  return new Promise((resolve) => {
    found = () => resolve(undefined);
    setTimeout(found, PATIENCE);
  });
}

channel?.addEventListener('message', ({ data: { asks, visit } }) => {
  if (visit) {
    // A tab that wakes gets all that was said meanwhile, and must keep a visit of its own.
    if (!line.isOpen && (!keptVisit.get() || line.stoppedFor)) keptVisit.set(visit);
    found();
  } else if (keptVisit.get()) {
    hasTab.set(true);
    if (asks) channel.postMessage({ visit: keptVisit.get() });
  }
});

const isOwn = () => openVisit.get()?.visit === keptVisit.get();

/** Only for play alone: a room, a puzzle and a class have ways back of their own. */
function leaveWord() {
  const [{ board, player, seat, puzzle }, visit] = [state, keptVisit.get()];
  if (!line.isOpen || !player || !visit) return;
  if (seat || puzzle || player.class || player.pupil) {
    if (isOwn()) openVisit.set(null);
  } else if (board?.guesses || isOwn()) {
    const isKeyless = player.claimed && !keptLogin(player.name);
    const until = Date.now() + (isKeyless ? CLOSED_AFTER : VISIT_KEPT);
    openVisit.set({ visit, name: player.name, until });
  }
}

offer(() => {
  const { visit, name = '', until = 0 } = openVisit.get() ?? {};
  if (visit && until < Date.now() && !isOwn()) openVisit.set(null);
  const isBusy = state.seat || state.puzzle || state.wantedCode || state.player?.claimed;
  if (!visit || until < Date.now() || isOwn() || isBusy || state.board?.guesses) return [];
  const act = () => {
    keptVisit.set(visit);
    connect();
  };
  return [{ name, label: t('Carry on as {name}', { name }), isPerson: true, act }];
});

// A browser does not always say when it closes a tab.
on('change', () => {
  lastSeen.set(Date.now());
  leaveWord();
});
document.addEventListener('visibilitychange', () => isOwn() && leaveWord());
addEventListener('pagehide', () => {
  lastSeen.set(Date.now());
  if (isOwn() && !line.stoppedFor) openVisit.set(null);
});

if (channel) {
  on('welcome', ({ visit }) => {
    hasTab.set(true);
    channel.postMessage({ visit });
  });
  // Any tab that remains sets it again.
  addEventListener('pagehide', () => {
    hasTab.set(null);
    channel.postMessage({});
  });
}
