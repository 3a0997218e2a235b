// A pupil's slip: scanning or typing it, and the children whom this device remembers.

import { closeDialogs, finish, openDialog } from '../core/dialogs.js';
import { $, $form, field, onSubmit } from '../core/dom.js';
import { offer } from '../core/known.js';
import { t } from '../core/language.js';
import { SLIP_LENGTH, onLink } from '../core/links.js';
import { on } from '../core/socket.js';
import { act, actAsAgreed, say } from '../core/speech.js';
import { state, view, wantedClass } from '../core/state.js';
import { keptPupils, keptSeats, tabsSeat } from '../core/storage.js';

/** @import { Request } from '../types.js' */

/** A whole class may share one tablet. */
const MOST_KEPT = 40;

/** A lesson has begun while the pupil is at their homework. */
let isCalled = false;

const pupils = () => keptPupils.get() ?? [];

/** @param {string} typed */
export const isSlip = (typed) => typed.replace(/[^\p{L}\p{N}]/gu, '').length === SLIP_LENGTH;

/**
 * At the door of a lesson or of homework it leads there, and otherwise to whatever is due.
 * @param {string} slip
 * @returns {Request}
 */
export const withSlip = (slip) =>
  wantedClass()
    ? { type: 'rejoin', code: state.wantedCode, ticket: slip }
    : { type: 'join', code: slip };

export function askForSlip() {
  $form('slip-form').reset();
  openDialog('slip');
  field($form('slip-form'), 'slip').focus();
}

onSubmit('slip-form', (form) => finish('slip', withSlip(field(form, 'slip').value)));
$('join-slip').onclick = askForSlip;

on('pupil', ({ class: id, title, name, slip, more }) => {
  const others = pupils().filter((it) => it.slip !== slip && (it.class !== id || it.name !== name));
  keptPupils.set([{ class: id, title, name, slip, more }, ...others].slice(0, MOST_KEPT));
  [state.isSomeoneElse, isCalled] = [false, false];
});
on('lessonBegun', ({ name, text }) => {
  if (name !== state.player?.pupil) return;
  isCalled = true;
  say(text);
});
on('wrongSlip', ({ slip }) => keptPupils.set(pupils().filter((it) => it.slip !== slip)));

export const ownSlip = () => pupils().find(({ name }) => name === state.player?.pupil);

// Nobody else is offered here, beside one child's answers.
offer(() => {
  const [own, stage] = [ownSlip(), state.puzzle?.stage];
  const isDone = stage === 'over' || stage === 'beforePractice';
  if (!own || !stage || state.wantedCode || !(isCalled || (isDone && own.more))) return [];
  const label = isCalled ? t('Go to the lesson') : t('Next homework');
  return [{ name: own.name, label, act: () => act(withSlip(own.slip)) }];
});

offer(() => {
  const { wantedCode, seat, puzzle } = state;
  if (!wantedCode && (seat || puzzle)) return [];
  const known = pupils().filter((it) => !wantedCode || it.class === wantedClass());
  // Each keeps their place, whoever came last.
  known.sort((a, b) => a.name.localeCompare(b.name));
  return known.map(({ name, title, slip }) => {
    const hasNamesake = known.some((it) => it.name === name && it.slip !== slip);
    return {
      name,
      label: t('Carry on as {name}', { name }) + (hasNamesake ? ` (${title})` : ''),
      isPerson: true,
      act: () => act(withSlip(slip), wantedCode ? $('join') : null),
      forOthers: askForSlip,
    };
  });
});

// A tab whose visit has ended goes on with whatever is due by then.
view(
  () => [state.puzzle, state.player?.pupil],
  () => {
    const own = ownSlip();
    if (own && state.puzzle) tabsSeat.set({ code: '', ticket: own.slip });
  },
);

$('forget-pupil').onclick = async () => {
  const name = state.player?.pupil ?? '';
  if (!confirm(t('Forget {name} on this device? You will need your slip again.', { name }))) return;
  keptPupils.set(pupils().filter((it) => it.name !== name));
  closeDialogs();
  await actAsAgreed({ type: 'leave' });
  keptSeats.set([keptSeats.get() ?? []].flat().filter((it) => it.name !== name));
};

onLink('slip', (slip) => act({ type: 'join', code: slip }));
