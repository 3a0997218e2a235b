// The page's address, and the Back button, which closes a dialog before it leaves the page.

/** Marks the entry that a dialog adds. It stays when the dialog closes, since going back takes a while. */
const EXTRA = 'dialog';
let query = location.search;
let wasOnExtra = history.state === EXTRA;

/** @param {string} [search] Without it, only what follows the # goes. */
export function setAddress(search = query) {
  query = search;
  history.replaceState(history.state, '', location.pathname + query);
}

export function catchBack() {
  if (history.state !== EXTRA) history.pushState(EXTRA, '');
  wasOnExtra = true;
}

/** @param {() => boolean} close Answers whether there was anything to close. */
export function onBack(close) {
  addEventListener('popstate', () => {
    const hasLeftExtra = wasOnExtra && history.state !== EXTRA;
    wasOnExtra = history.state === EXTRA;
    // A link has been opened in this tab.
    if (location.hash) return;
    setAddress();
    if (!close() && hasLeftExtra) history.back();
  });
}
