// A room's chat, and its news of comings and goings. A new message is also a bubble above the board.

import { dialog, isOpen, openWith } from '../core/dialogs.js';
import { $, $form, field, make } from '../core/dom.js';
import { onSubmit, show, verbatim, withElements, write } from '../core/dom.js';
import { t } from '../core/language.js';
import { on } from '../core/socket.js';
import { act, announce } from '../core/speech.js';
import { isGuessing, me, state, view } from '../core/state.js';
import { keptChat } from '../core/storage.js';

/** @import { Said } from '../types.js' */

const LINES_KEPT = 200;
const BUBBLE_STAYS = 10_000;
const feed = $('feed');
let talk = keptChat.get() ?? { code: '', said: [] };
let bursting = 0;

/** @param {HTMLElement} line */
function add(line) {
  const isAtEnd = feed.scrollHeight - feed.scrollTop - feed.clientHeight < 40;
  feed.append(line);
  if (feed.childElementCount > LINES_KEPT) feed.firstElementChild?.remove();
  if (isAtEnd) feed.scrollTop = feed.scrollHeight;
}

/** @param {Said} said */
function quoted({ name, host, aside, text }) {
  const label = host ? t('{name} (host):') : t('{name}:');
  return [
    make('b', '', ...withElements(`${label} `, { name: verbatim(name) })),
    Object.assign(make('bdi'), { textContent: text }),
    make('small', '', aside ? ` ${t('(only for those who know the secret)')}` : ''),
  ];
}

/** @param {Said} said */
const addSaid = (said) => add(make('p', '', ...quoted(said)));

/** @param {Said | null} unread */
function showBubble(unread) {
  show('bubble', unread);
  $('bubble-text').replaceChildren(...(unread ? quoted(unread) : []));
  $('open-chat').classList.toggle('unread', !!unread);
  $('open-chat').setAttribute('aria-label', unread ? t('Chat: new message') : t('Chat and news'));
  clearTimeout(bursting);
  bursting = setTimeout(() => show('bubble', false), BUBBLE_STAYS);
}

/** @param {Said} said */
function hear(said) {
  if (talk.said.some(({ id }) => id === said.id)) return;
  talk.said = [...talk.said, said].slice(-LINES_KEPT);
  keptChat.set(talk);
  addSaid(said);
  const isOwn = [me()?.name, state.player?.pupil ?? state.player?.name].includes(said.name);
  showBubble(isOwn || isOpen('talk') ? null : said);
}

on('seated', ({ code }) => {
  if (code !== talk.code) {
    talk = { code, said: [] };
    showBubble(null);
  }
  feed.replaceChildren();
  talk.said.forEach(addSaid);
});

on('unseated', () => {
  talk = { code: '', said: [] };
  keptChat.set(null);
  showBubble(null);
  dialog('talk').close();
});
// A newcomer's name comes just after the news of them.
on(
  'notice',
  ({ kind, text }) => kind === 'news' && setTimeout(() => add(make('p', 'note', text)), 15),
);

on('chat', (chat) => {
  hear(chat);
  announce(t('{name} says: {text}', { name: chat.name, text: chat.text }));
});
on('earlierChat', ({ lines }) => lines.forEach(hear));

for (const id of ['bubble', 'open-chat'])
  $(id).onclick = () => {
    showBubble(null);
    openWith('talk', $('chat'));
    feed.scrollTop = feed.scrollHeight;
    field($form('chat-form'), 'text').focus();
  };
showBubble(null);

view(
  () => [state.room],
  () => {
    for (const id of ['chat-form', 'reply']) show(id, state.server?.chat && state.room?.mayTalk);
    show('open-chat', state.server?.chat && !state.room?.openRace);
    write('silence', state.server?.chat ? state.room?.silence : '');
  },
);

onSubmit('chat-form', async (form) => {
  const text = field(form, 'text').value;
  form.reset();
  if (!(await act({ type: 'say', text }, form))) field(form, 'text').value ||= text;
  else if (isGuessing() && !field(form, 'text').value) dialog('talk').close();
});
