// The player's name, and the key that makes it theirs.

import { dialog, finish, openDialog } from './dialogs.js';
import { $, $form, $input, copies, field, onSubmit, show, write } from './dom.js';
import { ask } from './requests.js';
import { line, on } from './socket.js';
import { act, say } from './speech.js';
import { redraw, state, view } from './state.js';
import { keptBoard, keptLogin, keptSeat, shownCode, tabsName } from './storage.js';

const nameField = field($form('name-form'), 'name');
const remember = $input('remember');
/**
 * It is in memory only, so that its owner can still ask to keep it.
 * @type {{name: string, key: string} | null}
 */
let login =
  tabsName.get()?.toLowerCase() === keptLogin.get()?.name.toLowerCase() ? keptLogin.get() : null;
let isSomeoneElse = false;

/** @param {typeof login} kept */
const isOwn = (kept, name = state.player?.name) =>
  !!kept && kept.name.toLowerCase() === name?.toLowerCase();

/** @param {typeof login} known */
function setLogin(known) {
  login = known;
  // Another child's key stays on the device.
  if (remember.checked && known) keptLogin.set(known);
  else if (isOwn(keptLogin.get(), known?.name)) keptLogin.set(null);
}

view(
  () => [state.player, login],
  () => {
    const { name = '', claimed } = state.player ?? {};
    write('own-name', name);
    write('account-title', `You are ${name}`);
    show('guest', !claimed);
    show('member', claimed);
    show('lasting', state.server?.records);
    show('remembering', state.server?.records && (!claimed || login));
  },
);

$('open-account').onclick = () => {
  nameField.value = state.player?.name ?? '';
  remember.checked = isOwn(keptLogin.get());
  openDialog('account');
};

dialog('account').onclose = () => {
  show('new-key', false);
  $input('key').value = '';
  $form('login-form').reset();
};

// Only a tab that had the name logs in unasked. In a new one, another child may have the device.
on('welcome', ({ resumed }) => {
  const own = login;
  // Later than the welcome, which would cancel it.
  if (!resumed && own && isOwn(own, tabsName.get() ?? '')) queueMicrotask(() => logInAs(own));
});
on('player', ({ name, claimed }) => tabsName.set(claimed ? name : null));
on('closed', ({ reason }) => reason === 'replaced' && (login = null));

/** @param {{name: string, key: string}} known */
async function logInAs(known) {
  const refusal = await ask({ type: 'login', ...known });
  login = refusal ? null : known;
  if (refusal)
    say(`The key that this device has for ${known.name} didn't work, so you are a guest.`);
}

const isAsked = () =>
  shownCode === null && state.player?.claimed === false && !isSomeoneElse && !line.stoppedFor;
view(
  () => [isAsked() && keptLogin.get()?.name],
  () => {
    show('who-is-it', isAsked() && keptLogin.get());
    write('its-me', `I am ${keptLogin.get()?.name}`);
  },
);
$('its-me').onclick = () => {
  const kept = keptLogin.get();
  if (kept) logInAs(kept);
};
$('its-not-me').onclick = () => {
  isSomeoneElse = true;
  redraw();
};

on('key', ({ name, key, text }) => {
  setLogin({ name, key });
  write('key-text', text);
  $input('key').value = key;
  show('new-key', true);
  $('key').focus();
});

on('freeName', ({ name }) => (nameField.value = name));
remember.onchange = () => setLogin(login);
copies('copy-key', 'key');
onSubmit('name-form', () => finish('account', { type: 'name', name: nameField.value }));
$('claim').onclick = () => act({ type: 'claim', name: nameField.value }, nameField);
$('replace-key').onclick = () => act({ type: 'newKey' }, nameField);

onSubmit('login-form', async (form) => {
  const typed = { name: field(form, 'name').value, key: field(form, 'key').value };
  if (await finish('account', { type: 'login', ...typed })) setLogin(typed);
});

$('log-out').onclick = () => {
  setLogin(null);
  finish('account', { type: 'logout' }).then(() =>
    [keptSeat, keptBoard].forEach((it) => it.set(null)),
  );
};

onSubmit('erase-form', async (form) => {
  const { name } = state.player ?? {};
  if (await finish('account', { type: 'erase', name: field(form, 'name').value })) {
    login = null;
    if (isOwn(keptLogin.get(), name)) keptLogin.set(null);
  }
  form.reset();
});
