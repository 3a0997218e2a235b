// The player's name, and the key that makes it theirs.

import { finish, openDialog } from '../core/dialogs.js';
import { $, $form, $input, copies, field, onSubmit } from '../core/dom.js';
import { show, write } from '../core/dom.js';
import { offer } from '../core/known.js';
import { forgetPuzzles } from '../teacher/own-puzzles.js';
import { t } from '../core/language.js';
import { forgetAttemptsOf } from '../play/puzzle.js';
import { ask } from '../core/requests.js';
import { on } from '../core/socket.js';
import { act, say } from '../core/speech.js';
import { redraw, state, view } from '../core/state.js';
import { hasLostLogin, isSameName, keepKey, keptBoard, keptLogin } from '../core/storage.js';
import { keptClasses, keptLogins, keptMarks, keptPuzzles, tabsName } from '../core/storage.js';
import { forgetSeatsOf } from '../room/way-back.js';

/** @import { Login } from '../core/storage.js' */

const nameField = field($form('name-form'), 'name');
const remember = $input('remember');
/** It is in memory only, so that its owner can still ask to keep it. */
let login = keptLogin(tabsName.get());
let needsKey = hasLostLogin;
/** It was made in this tab, so it can be shown again after a slip has closed its dialog. */
let newKey = '';

const ownKeptLogin = () => (state.player?.claimed ? keptLogin(state.player.name) : null);

/** @param {Login} known */
function setLogin(known) {
  login = known;
  if (remember.checked || keptLogin(known.name)) keepKey(known.name, known.key);
  redraw();
}

function forgetKey(name = '') {
  login = null;
  keepKey(name, null);
}

view(
  () => [state.player, state.puzzle?.name, login, !!ownKeptLogin()],
  () => {
    const { claimed, pupil } = state.player ?? {};
    const name = pupil ?? (state.puzzle ?? state.player)?.name ?? '';
    show('as-pupil', pupil);
    // They are the device's, which pupils share.
    show('open-scores', !pupil);
    show('in-puzzle', state.puzzle && !pupil);
    show('name-form', !state.puzzle);
    write('own-name', name);
    write('account-title', t('You are {name}', { name }));
    show('guest', !claimed && !pupil);
    show('member', claimed && !pupil);
    show('lasting', state.server?.records);
    show('remembering', state.server?.records && !pupil && (!claimed || login || ownKeptLogin()));
    show('key-is-kept', ownKeptLogin());
  },
);

$('open-account').onclick = () => {
  nameField.value = state.player?.name ?? '';
  field($form('fix-form'), 'name').value = state.puzzle?.name ?? '';
  remember.checked = !!ownKeptLogin();
  show('key-again', login?.key === newKey);
  show('puzzles-are-kept', keptPuzzles.get()?.length || keptClasses.get()?.length);
  openDialog('account');
};

$('account').addEventListener('close', () => {
  show('new-key', false);
  $input('key').value = '';
  $form('login-form').reset();
});

// Only a tab that had the name logs in unasked. In a new one, another child may have the device.
on('welcome', ({ resumed }) => {
  const own = login;
  // Later than the welcome, which would cancel it.
  if (!resumed && own && isSameName(own.name, tabsName.get())) queueMicrotask(() => logInAs(own));
});
on('player', ({ name, claimed }) => {
  tabsName.set(claimed ? name : null);
  if (needsKey && !claimed)
    say(t('This tab was closed, so you are a guest. To log in again, press your name at the top.'));
  needsKey = false;
});
on('closed', ({ reason }) => reason === 'replaced' && (login = null));

/** @param {Login} known */
async function logInAs(known) {
  const refusal = await ask({ type: 'login', ...known });
  login = refusal ? null : known;
  if (refusal)
    say(
      t("The key that this device has for {name} didn't work, so you are a guest.", {
        name: known.name,
      }),
    );
}

offer(() =>
  (state.player?.claimed ? [] : keptLogins()).map((kept) => ({
    name: kept.name,
    label: t('I am {name}', { name: kept.name }),
    isPerson: true,
    async act() {
      await logInAs(kept);
      if (login && state.wantedCode) $('join-form').dispatchEvent(new Event('submit'));
    },
  })),
);

const mayLogOut = () =>
  confirm(
    t('That logs {name} out, who then needs their key to log in again. Go on?', {
      name: state.player?.name,
    }),
  );

/** For the next player at this device, which keeps a key that it has. Resolves to whether they may go on. */
export async function stepAside() {
  if (!state.player?.claimed) return true;
  if (!ownKeptLogin() && !mayLogOut()) return false;
  login = null;
  return act({ type: 'logout' });
}

on('key', ({ name, key, text }) => {
  setLogin({ name, key });
  write('key-text', text);
  newKey = key;
  showKey();
});

function showKey() {
  $input('key').value = newKey;
  show('key-again', false);
  show('new-key', true);
  $('key').focus();
}
$('key-again').onclick = showKey;

on('freeName', ({ name }) => (nameField.value = name));
remember.onchange = () => {
  login ??= ownKeptLogin();
  if (login) keepKey(login.name, remember.checked ? login.key : null);
  redraw();
};
copies('copy-key', 'key');
onSubmit('name-form', () => finish('account', { type: 'name', name: nameField.value }));
onSubmit('fix-form', (form) =>
  finish('account', { type: 'fixName', name: field(form, 'name').value }),
);
$('claim').onclick = () => act({ type: 'claim', name: nameField.value }, nameField);
$('replace-key').onclick = () => act({ type: 'newKey' }, nameField);

onSubmit('login-form', async (form) => {
  const typed = { name: field(form, 'name').value, key: field(form, 'key').value };
  if (await finish('account', { type: 'login', ...typed }))
    setLogin({ ...typed, name: state.player?.name ?? typed.name });
});

$('log-out').onclick = async () => {
  if (!mayLogOut()) return;
  const name = state.player?.name ?? '';
  forgetKey(name);
  forgetAttemptsOf(name);
  forgetPuzzles();
  keptMarks.set([]);
  await finish('account', { type: 'logout' });
  forgetSeatsOf(name);
  keptBoard.set(null);
};

onSubmit('erase-form', async (form) => {
  const { name } = state.player ?? {};
  if (await finish('account', { type: 'erase', name: field(form, 'name').value })) forgetKey(name);
  form.reset();
});
