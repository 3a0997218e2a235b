// A room's chat, and its news of comings and goings.

import { $, field, make, onSubmit, show, verbatim, withElements, write } from '../core/dom.js';
import { t } from '../core/language.js';
import { on } from '../core/socket.js';
import { act, announce } from '../core/speech.js';
import { state, view } from '../core/state.js';
import { keptChat } from '../core/storage.js';

/** @import { Messages } from '../types.js' */

const LINES_KEPT = 200;
const feed = $('feed');
let talk = keptChat.get() ?? { code: '', said: [] };

/** @param {HTMLElement} line */
function add(line) {
  const isAtEnd = feed.scrollHeight - feed.scrollTop - feed.clientHeight < 40;
  feed.append(line);
  if (feed.childElementCount > LINES_KEPT) feed.firstElementChild?.remove();
  if (isAtEnd) feed.scrollTop = feed.scrollHeight;
}

/** @param {Messages['chat']} chat */
function addSaid({ name, host, aside, text }) {
  const label = host ? t('{name} (host):') : t('{name}:');
  const speaker = make('b', '', ...withElements(`${label} `, { name: verbatim(name) }));
  add(
    make(
      'p',
      '',
      speaker,
      Object.assign(make('bdi'), { textContent: text }),
      make('small', '', aside ? ` ${t('(only for those who know the secret)')}` : ''),
    ),
  );
}

on('seated', ({ code }) => {
  if (code !== talk.code) talk = { code, said: [] };
  feed.replaceChildren();
  talk.said.forEach(addSaid);
});

on('unseated', () => {
  talk = { code: '', said: [] };
  keptChat.set(null);
});
// A newcomer's name comes just after the news of them.
on(
  'notice',
  ({ kind, text }) => kind === 'news' && setTimeout(() => add(make('p', 'note', text)), 15),
);

on('chat', (chat) => {
  talk.said = [...talk.said, chat].slice(-LINES_KEPT);
  keptChat.set(talk);
  addSaid(chat);
  announce(t('{name} says: {text}', { name: chat.name, text: chat.text }));
});

view(
  () => [state.room],
  () => {
    show('chat-form', state.server?.chat && state.room?.mayTalk);
    write('silence', state.server?.chat ? state.room?.silence : '');
  },
);

onSubmit('chat-form', async (form) => {
  const text = field(form, 'text').value;
  form.reset();
  if (!(await act({ type: 'say', text }, form))) field(form, 'text').value ||= text;
});
