// The ways into a class as its teacher. Its page is loaded only then.

import { finish } from '../core/dialogs.js';
import { $, button, field, make, onSubmit, show, verbatim, write } from '../core/dom.js';
import { offer } from '../core/known.js';
import { t } from '../core/language.js';
import { onLink } from '../core/links.js';
import { on, post } from '../core/socket.js';
import { act } from '../core/speech.js';
import { redraw, state, view } from '../core/state.js';
import { keptClasses, shownCode, tabsClass } from '../core/storage.js';

const MOST_OFFERED = 3;
const kept = () => keptClasses.get() ?? [];

/** The latest key, which a browser that forbids storage has only here. Until it has been shown, it `isNew`. */
export const latest = { code: '', key: '', isNew: false };

/**
 * The claimed name that made a class needs none.
 * @param {string} code
 */
export const keyOf = (code) =>
  (latest.code === code ? latest : kept().find((it) => it.code === code))?.key;

/**
 * With no `title`, it forgets the class.
 * @param {string} code
 * @param {string} [title]
 */
export function remember(code, title) {
  const [key, others] = [keyOf(code), kept().filter((it) => it.code !== code)];
  keptClasses.set(key && title ? [{ code, key, title }, ...others] : others);
  if (!title) latest.code = '';
}

export function forgetClasses() {
  keptClasses.set(null);
  latest.code = '';
  redraw();
}

on('classKey', ({ code, key, title }) => {
  Object.assign(latest, { code, key, isNew: true });
  remember(code, title);
});

/** @param {string} code */
const entering = (code) => ({ type: /** @type {const} */ ('enterClass'), code, key: keyOf(code) });

offer(() =>
  (state.wantedCode || state.seat || state.puzzle ? [] : kept().slice(0, MOST_OFFERED)).map(
    ({ code, title }) => ({
      name: title,
      label: t('Open my class {title}', { title }),
      act: () => act(entering(code)),
    }),
  ),
);

/** @param {{code: string, title: string}[]} claimed */
function listClasses(claimed) {
  const all = [...claimed, ...kept().filter(({ code }) => !claimed.some((it) => it.code === code))];
  $('own-classes').replaceChildren(
    ...all.map(({ code, title }) =>
      button(
        '',
        () => finish('friends', entering(code)),
        verbatim(title),
        make('small', '', t('Your class')),
      ),
    ),
  );
}
on('classes', ({ classes }) => listClasses(classes));
$('open-friends').addEventListener('click', () => {
  show('new-class', state.server?.records);
  listClasses([]);
  if (state.player?.claimed) post({ type: 'classes' });
});
onSubmit('class-form', async (form) => {
  if (await finish('friends', { type: 'newClass', title: field(form, 'title').value }))
    form.reset();
});

// A class outlasts a visit. This comes later than the welcome, which would cancel it, and than a login.
on('welcome', ({ resumed }) => {
  const code = tabsClass.get();
  if (code && !resumed) setTimeout(() => act(entering(code)));
});

view(
  () => [state.player?.class],
  () => {
    if (!state.player || shownCode !== null) return;
    tabsClass.set(state.player.class);
    if (state.player.class)
      import('./class.js').then(redraw, () =>
        write('class-loading', t("I couldn't load this. Please reload the page.")),
      );
  },
);

onLink('class', async (code, key) => {
  if (await act({ type: 'enterClass', code, key })) Object.assign(latest, { code, key });
});
