// The player's name, and the key that makes it theirs.

import { dialog, finish, openDialog } from './dialogs.js';
import { $, $form, $input, copies, field, onSubmit, show, write } from './dom.js';
import { ask } from './requests.js';
import { on } from './socket.js';
import { act, say } from './speech.js';
import { state, view } from './state.js';
import { keptLogin, shownCode } from './storage.js';

const nameField = field($form('name-form'), 'name');
const remember = $input('remember');
/** It is in memory only, so that its owner can still ask to keep it. */
let login = keptLogin.get();

/** @param {typeof login} known */
function setLogin(known) {
  login = known;
  keptLogin.set(remember.checked ? login : null);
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
  remember.checked = !!keptLogin.get();
  openDialog('account');
};

dialog('account').onclose = () => {
  show('new-key', false);
  $input('key').value = '';
  $form('login-form').reset();
};

on('welcome', ({ resumed }) => {
  const kept = keptLogin.get();
  // Later than the welcome, which would cancel it.
  if (kept && !resumed && shownCode === null) queueMicrotask(() => logInAs(kept));
});

/** @param {{name: string, key: string}} kept */
async function logInAs(kept) {
  if (await ask({ type: 'login', ...kept }))
    say(`The key that this device keeps for ${kept.name} didn't work, so you are a guest.`);
}

on('key', ({ name, key, text }) => {
  setLogin({ name, key });
  write('key-text', text);
  $input('key').value = key;
  show('new-key', true);
  $('key').focus();
});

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
  finish('account', { type: 'logout' });
};

onSubmit('erase-form', async (form) => {
  if (await finish('account', { type: 'erase', name: field(form, 'name').value })) setLogin(null);
  form.reset();
});
