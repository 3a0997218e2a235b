// A new tab takes over the visit of one that is open. The token is never in localStorage, where the
// next child on a shared tablet would find it.

import { line, on } from './socket.js';
import { hasTab, keptVisit, lastSeen, shownCode } from './storage.js';

const PATIENCE = 600;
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
    if (!line.isOpen) keptVisit.set(visit);
    found();
  } else if (keptVisit.get()) {
    hasTab.set(true);
    if (asks) channel.postMessage({ visit: keptVisit.get() });
  }
});

// A browser does not always say when it closes a tab.
on('change', () => lastSeen.set(Date.now()));
addEventListener('pagehide', () => lastSeen.set(Date.now()));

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
