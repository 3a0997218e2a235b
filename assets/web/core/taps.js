// Makes a double tap act once, and keeps a control that slides under a finger from taking its tap.
// Keys, and forms that empty themselves, are in `[data-repeats]` and take every tap once they have appeared.

import { $, all } from './dom.js';
import { latestOutcome } from './requests.js';

/** A double tap's second comes within a quarter of a second. */
const MOMENT = 350;
const LEAST_MOVE = 8;
const GUARDED = 'button, .button, summary, select, .chips label, .check, .entry input';

/** On a screen that can be tapped, whatever else it has. */
export const hasTouch = matchMedia('(any-pointer: coarse)').matches;

/** @type {WeakSet<Element>} */
const busy = new WeakSet();
/** @type {WeakMap<Element, number>} */
const shields = new WeakMap();
/** @type {Map<HTMLElement, number[]>} */
let places = new Map();
let hadKeys = false;

const controls = () =>
  all(GUARDED).filter((it) => it.offsetParent && !it.closest('[data-repeats]'));
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/**
 * Taps pass through it for a moment. A keyboard and a screen reader notice nothing.
 * @param {Element} control
 */
function shield(control) {
  if (!hasTouch) return;
  clearTimeout(shields.get(control));
  control.classList.add('shielded');
  shields.set(
    control,
    setTimeout(() => control.classList.remove('shielded'), MOMENT),
  );
}

/**
 * Scrolling is the player's own doing, and does not change it.
 * @param {Element | null} element
 * @returns {number[]}
 */
function place(element) {
  if (!(element instanceof HTMLElement)) return [0, 0];
  const [x, y] = place(element.offsetParent);
  return [x + element.offsetLeft, y + element.offsetTop];
}

function shieldWhatHasMoved() {
  if (!hadKeys && $('keys').offsetParent) shield($('keys'));
  hadKeys = !!$('keys').offsetParent;
  const before = places;
  places = new Map(controls().map((control) => [control, place(control)]));
  for (const [control, [x, y]] of places) {
    const [oldX, oldY] = before.get(control) ?? [Infinity, Infinity];
    if (Math.hypot(x - oldX, y - oldY) >= LEAST_MOVE) shield(control);
  }
}

/**
 * For as long as the requests take that its press sets off.
 * @param {Element} control
 */
async function keepBusy(control) {
  busy.add(control);
  let awaited = latestOutcome();
  await nextTask();
  while (awaited !== latestOutcome()) {
    await (awaited = latestOutcome());
    shield(control);
    await nextTask();
  }
  busy.delete(control);
}

addEventListener(
  'click',
  (event) => {
    const control = event.target instanceof Element && event.target.closest('button');
    if (!control || control.closest('[data-repeats]')) return;
    const isDoubleClick = !hasTouch && event.detail > 1;
    if (busy.has(control) || isDoubleClick) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      // All of them, since a dialog that closes uncovers some that have not moved.
      controls().forEach(shield);
      keepBusy(control);
    }
  },
  { capture: true },
);

if (hasTouch) {
  const watched = { subtree: true, childList: true, attributeFilter: ['hidden', 'open'] };
  new MutationObserver(shieldWhatHasMoved).observe(document.body, watched);
}
