// The ways into a room: a link, a code, an open race, or a room of one's own.

import { dialog, finish, openDialog } from './dialogs.js';
import { $, $form, button, count, field, make, onSubmit, show, write } from './dom.js';
import { ask } from './requests.js';
import { on, post } from './socket.js';
import { act, complain } from './speech.js';
import { me, redraw, state, view } from './state.js';
import { goBack } from './way-back.js';

/** The room may have been unlocked since. */
export const KNOCK_AGAIN = 4000;
const form = $form('join-form');
const nameField = field(form, 'name');
/** @type {'join' | 'watch'} */
let way = 'join';
let knocking = 0;

/**
 * Shows the screen that asks for a name, or with no code leaves it.
 * @param {string} code
 */
function want(code) {
  state.wantedCode = code
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .slice(0, 20);
  history.replaceState(
    null,
    '',
    state.wantedCode ? `?join=${state.wantedCode}` : location.pathname,
  );
  clearTimeout(knocking);
  dialog('friends').close();
  complain('', form);
  redraw();
}

async function enter() {
  // Just after a reload the field has yet to be filled in.
  const [code, name] = [state.wantedCode, nameField.value.trim() || (state.player?.name ?? '')];
  clearTimeout(knocking);
  if (!code) return;
  if (state.seat) await ask({ type: 'leave' });
  if (await goBack(code, name)) return;
  if (name === state.player?.name || (await act({ type: 'name', name }, form)))
    act({ type: way, code }, form);
}

view(
  () => [state.wantedCode, state.player?.name],
  () => {
    write('join-code', state.wantedCode);
    nameField.value = state.player?.name ?? '';
    nameField.readOnly = !!state.player?.claimed;
    nameField.focus();
    nameField.select();
  },
);

onSubmit('join-form', () => {
  way = 'join';
  enter();
});
$('join-watching').onclick = () => {
  way = 'watch';
  enter();
};
$('join-cancel').onclick = () => want('');
on('admitted', ({ code }) => code === state.wantedCode && enter());
on('locked', () => (knocking = setTimeout(enter, KNOCK_AGAIN)));
on('seated', ({ code }) => code === state.wantedCode && want(''));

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
        `Join ${host}'s room`,
        () => want(code),
        make('small', '', `${title}, ${count(players, 'player')}`),
      ),
    ),
  ),
);

onSubmit('code-form', (codeForm) => want(field(codeForm, 'code').value));
$('find-race').onclick = () => finish('friends', { type: 'race' });
$('open-room').onclick = () => finish('friends', { type: 'host', mode: 'race' });
$('open-class').onclick = () =>
  finish('friends', { type: 'host', mode: 'race' }, { type: 'watch' });
$('leave').onclick = () => {
  const hasHeir = me()?.host && state.members.some(({ host, role }) => !host && role === 'player');
  if (!hasHeir || confirm('If you leave, someone else becomes the host. Leave the room?'))
    act({ type: 'leave' });
};

const linkedCode = new URLSearchParams(location.search).get('join');
if (linkedCode) want(linkedCode);
