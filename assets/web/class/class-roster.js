// Adding pupils, and printing their slips.

import { isOpen, openDialog } from '../core/dialogs.js';
import { $, all, cast, make, onSubmit, shape, show, verbatim, write } from '../core/dom.js';
import { t } from '../core/language.js';
import { address, drawLink, shortAddress } from '../core/qr.js';
import { on } from '../core/socket.js';
import { act, complain } from '../core/speech.js';
import { state } from '../core/state.js';
import { isSameName, keptSlips } from '../core/storage.js';

const names = cast($('roster-names'), HTMLTextAreaElement);
const printing = cast($('print-new-slips'), HTMLButtonElement);
/** A browser that forbids storage has them only here. */
let slips = keptSlips.get() ?? [];

const ownSlips = () => slips.filter(({ code }) => code === state.player?.class);

/**
 * For a pupil who has a `newName`, or else has been erased.
 * @param {string} name
 * @param {string} [newName]
 */
export function changeSlips(name, newName) {
  const own = ownSlips().find((it) => isSameName(it.name, name));
  slips = slips.flatMap((it) => (it !== own ? it : newName ? { ...it, name: newName } : []));
  keptSlips.set(slips);
}

/** @param {{name: string, slip: string}} own */
function card({ name, slip }) {
  const picture = shape('svg', { class: 'qr', 'aria-hidden': 'true' }, shape('path'));
  // What follows the # is never sent in a request, and so is in no log.
  drawLink(`${address()}#slip=${slip}`, [picture]);
  const how = make(
    'p',
    '',
    make('strong', '', verbatim(name)),
    `\n${t('Scan this, or go to')}\n`,
    make('b', '', verbatim(shortAddress())),
    `\n${t('Choose Friends, and type')}\n`,
    make('b', 'code', verbatim(slip)),
  );
  return make('div', '', picture, how);
}

export function openRoster() {
  const n = ownSlips().length;
  $('new-slips').replaceChildren(...ownSlips().map(card));
  printing.disabled = true;
  write('print-new-slips', t(['Print {n} slip', 'Print {n} slips'], { n }));
  show('slips-to-print', n);
  if (!isOpen('roster')) openDialog('roster');
  if (!n) names.focus();
}

on('qr', () => (printing.disabled = all('#new-slips path:not([d])').length > 0));

on('slips', ({ slips: given }) => {
  const code = state.player?.class ?? '';
  for (const { name } of given) changeSlips(name);
  keptSlips.set((slips = [...slips, ...given.map((it) => ({ code, ...it }))]));
  openRoster();
});

/** A register has a child on each line, and may have a comma or a tab inside a name. */
function typedNames() {
  const lines = names.value.split('\n').filter((it) => it.trim());
  return lines.length > 1
    ? lines.map((it) => it.replace(/[,;\t]/g, ' ').trim())
    : (lines[0] ?? '').split(/[,;\t]/);
}

let skipped = '';
on('slips', ({ skipped: left, text }) => {
  if (!left) return;
  // Those that were not added stay, for her to correct.
  names.value = left.join('\n');
  skipped = text;
});

onSubmit('roster-form', async () => {
  if (await act({ type: 'addPupils', names: typedNames() }, names)) complain(skipped, names);
});

$('renew-slips').onclick = () =>
  confirm(t('Replace every slip that has not been used yet? The old ones stop working.')) &&
  act({ type: 'newSlips' }, names);

printing.onclick = () => {
  $('slips').replaceChildren(...all('#new-slips > div').map((it) => it.cloneNode(true)));
  print();
};
$('slips-done').onclick = () => {
  if (
    !confirm(t('Take these slips off this device? They go on working, but cannot be shown again.'))
  )
    return;
  keptSlips.set((slips = slips.filter((it) => !ownSlips().includes(it))));
  openRoster();
};
