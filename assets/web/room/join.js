// The ways into a room: a link, a code, an open race, or a room of one's own.

import { stepAside } from '../account/account.js';
import { isSlip, withSlip } from '../class/slip.js';
import { closeDialogs, finish, openDialog } from '../core/dialogs.js';
import { $, $form, all, button, field, make, onSubmit, show, write } from '../core/dom.js';
import { setAddress } from '../core/history.js';
import { ways } from '../core/known.js';
import { t } from '../core/language.js';
import { linkIn } from '../core/links.js';
import { agrees } from '../core/losses.js';
import { goOn, isForPuzzle } from '../play/puzzle.js';
import { ask } from '../core/requests.js';
import { on, post } from '../core/socket.js';
import { act, actAsAgreed, complain } from '../core/speech.js';
import { redraw, state, view, wantedClass } from '../core/state.js';
import { isSameName, shownCode } from '../core/storage.js';
import { goBack, lastTicket } from './way-back.js';

/** The room may have been unlocked since. */
export const KNOCK_AGAIN = 4000;
const form = $form('join-form');
const codeField = field($form('wanted-form'), 'code');
const nameField = field(form, 'name');
/** @type {'join' | 'watch'} */
let way = 'join';
let knocking = 0;
/** They have knocked under the name in the field, or typed it before they corrected the code. */
let keepsName = false;

/**
 * Shows the screen that asks for a name, or with no code leaves it.
 * @param {string} code
 */
function want(code) {
  state.wantedCode = code
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .slice(0, 20);
  setAddress(state.wantedCode && `?join=${state.wantedCode}`);
  codeField.value = state.wantedCode;
  keepsName = false;
  if (code) state.isSomeoneElse = false;
  state.freeName = '';
  show('let-in', false);
  clearTimeout(knocking);
  if (code) closeDialogs();
  complain('', form);
  redraw();
}

async function enter() {
  // Just after a reload the field has yet to be filled in.
  const [code, name] = [state.wantedCode, nameField.value.trim() || (state.player?.name ?? '')];
  clearTimeout(knocking);
  if (!code || !agrees({ type: 'join', code })) return;
  keepsName = !!wantedClass();
  state.freeName = '';
  if (state.seat?.code === code && !state.player?.pupil) return want('');
  if (state.seat && !(await leave())) return;
  // Or a new name would be taken for the last player's.
  if (state.puzzle) await ask({ type: 'leave' });
  if ((await goBack(code, name)) || (await goOn(code, name))) return;
  if (name === state.player?.name || (await act({ type: 'name', name }, form)))
    act({ type: way, code, ticket: lastTicket(code) }, form);
}

const isAskingWho = () => !!state.wantedCode && !state.isSomeoneElse && ways().length > 0;

view(
  () => [
    state.wantedCode,
    state.freeName || state.player?.name,
    state.player?.claimed,
    isAskingWho(),
    wantedClass(),
  ],
  () => {
    const { name = '', claimed = false } = state.player ?? {};
    const isPuzzle = isForPuzzle(state.wantedCode);
    write('join-what', isPuzzle ? t('Play puzzle') : t('Join room'));
    const needsSlip = !!wantedClass() && !isAskingWho();
    show('join-slip', needsSlip);
    show('no-slip', needsSlip && !isPuzzle);
    $('join-button').className = needsSlip ? '' : 'go';
    show('join-form', !isAskingWho() && !(needsSlip && isPuzzle));
    show('join-watching', !isPuzzle && !isAskingWho() && !needsSlip);
    show('someone-else', isAskingWho() || claimed);
    write('join-code', state.wantedCode);
    const isAnothers =
      state.isSomeoneElse && !claimed && ways().some((it) => isSameName(it.name, name));
    // At a class's door it is empty, since an invented name is no help to a teacher.
    if (!keepsName)
      nameField.value = state.freeName || (isAnothers || (needsSlip && !claimed) ? '' : name);
    nameField.readOnly = claimed;
    if (isAskingWho()) return all('#join-known button')[0]?.focus();
    if (needsSlip) return $('join-slip').focus();
    nameField.focus();
    nameField.select();
  },
);

view(
  () => [state.wantedCode, state.server],
  async () => {
    const { wantedCode: code, server } = state;
    const refusal = code && server && (await ask({ type: 'door', code }));
    // A new connection asks again.
    if (!refusal || code !== state.wantedCode || server !== state.server) return;
    complain(refusal, form);
    if (nameField.selectionStart !== nameField.selectionEnd) codeField.focus();
  },
);

/**
 * It may be a code, a slip, or a message with a code or a link in it. Answers whether it had a code.
 * @param {string} text
 * @param {HTMLElement} place For a refusal.
 */
function goTo(text, place) {
  const follow = linkIn(text);
  const [, linked, named] = text.match(/[?&]join=([\w-]*)|\s([A-Z\d]{6})\b(?!-)/) ?? [];
  const typed = linked ?? named ?? text.replace(/^\s*\/join/i, '');
  const goAway = () => {
    want('');
    closeDialogs();
    $form('code-form').reset();
  };
  if (follow) {
    goAway();
    follow();
  } else if (isSlip(typed)) act(withSlip(typed), place).then((isIn) => isIn && goAway());
  else if (!/[\p{L}\p{N}]/u.test(typed) || typed.includes('://'))
    complain(t('There is no code in that.'), place);
  else {
    want(typed);
    return true;
  }
  return false;
}

/** Answers whether the field has a code, which is then the wanted one. */
function readCode() {
  if (codeField.value === state.wantedCode) return true;
  const hasTypedName = !!nameField.value && nameField.value !== state.player?.name;
  const hasCode = goTo(codeField.value, form);
  keepsName = hasTypedName;
  return hasCode;
}

onSubmit('wanted-form', readCode);
onSubmit('join-form', () => {
  way = 'join';
  if (readCode()) enter();
});
$('join-watching').onclick = () => {
  way = 'watch';
  if (readCode()) enter();
};
$('join-cancel').onclick = () => {
  // That takes a knock back, and is refused if there was none.
  if (!state.seat && !state.puzzle) ask({ type: 'leave' });
  want('');
};

/** @param {string} code */
async function beSomeoneElse(code) {
  if (!(await stepAside())) return;
  want(code);
  state.isSomeoneElse = true;
}
$('someone-else').onclick = () => beSomeoneElse(state.wantedCode);
for (const next of all('.next-player'))
  next.onclick = () => beSomeoneElse((state.puzzle ?? state.seat)?.code ?? '');

on('declined', ({ text }) => {
  clearTimeout(knocking);
  complain(text, state.wantedCode ? form : null);
});
on('admitted', ({ code }) => {
  // It is the name that knocked that has been let in, and not one that was offered since.
  nameField.value = state.player?.name ?? '';
  if (code === state.wantedCode) enter();
  else if (!state.seat && shownCode === null) {
    want(code);
    show('let-in', true);
  }
});
on('locked', () => (knocking = setTimeout(enter, KNOCK_AGAIN)));
on('seated', ({ code }) => code === state.wantedCode && want(''));
// A tab that comes back to its puzzle is told of it too, and the link may be the next child's.
let isResuming = false;
on('welcome', ({ resumed }) => (isResuming = resumed));
on('prompt', () => (isResuming = false));
on('puzzle', ({ code }) => code === state.wantedCode && !isResuming && want(''));

$('open-friends').onclick = () => {
  show('find-race', state.server?.publicRooms);
  openDialog('friends');
  field($form('code-form'), 'code').focus();
  if (state.server?.publicRooms) post({ type: 'rooms' });
};

on('rooms', ({ rooms }) =>
  $('public-rooms').replaceChildren(
    ...rooms.map(({ code, host, title, players }) =>
      button(
        t("Join {name}'s room", { name: host }),
        () => want(code),
        make('small', '', `${title}, ${t(['{n} player', '{n} players'], { n: players })}`),
      ),
    ),
  ),
);

onSubmit('code-form', (codeForm) => goTo(field(codeForm, 'code').value, codeForm));
$('find-race').onclick = () => finish('friends', { type: 'race' });
$('open-room').onclick = () => finish('friends', { type: 'host', mode: 'race' });
$('open-lesson').onclick = () =>
  finish('friends', { type: 'host', mode: 'race' }, { type: 'watch' });
$('leave').onclick = leave;

/** Resolves to whether the player has left. */
async function leave() {
  if (!agrees({ type: 'leave' })) return false;
  // The server gives the same warning, once.
  if (state.room?.unsaved && !(await ask({ type: 'leave' }))) return true;
  return actAsAgreed({ type: 'leave' });
}

const linkedCode = new URLSearchParams(location.search).get('join');
if (linkedCode) want(linkedCode);
