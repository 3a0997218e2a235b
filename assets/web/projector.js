// The screen for a whole class. The server sends it only what everyone may see.

import { $, all, count, make, show, write } from './dom.js';
import { KNOCK_AGAIN } from './join.js';
import { ask } from './requests.js';
import { on } from './socket.js';
import { redraw, roundName, state, view } from './state.js';
import { shownCode } from './storage.js';

/** @import { Member } from './types.js' */

/** More could not be read from the back of the room. */
const MOST_SHOWN = 56;
/** Why there is no room to show. */
let trouble = '';
let known = new Set();
let knocking = 0;

async function enter() {
  clearTimeout(knocking);
  trouble = await ask({ type: 'show', code: shownCode ?? '' });
  redraw();
}

/** @param {Member} member */
const placingOf = ({ id }) => state.results?.placings.find((placing) => placing.id === id);

/**
 * By points after a match, by place after a round, and otherwise in order of arrival.
 * @param {Member} member
 */
const rank = (member) =>
  state.results?.champions ? -member.points : (placingOf(member)?.place ?? Number.MAX_VALUE);

/** @param {Member} member */
function card(member) {
  const [placing, champions] = [placingOf(member), state.results?.champions];
  const points = count(member.points, 'point');
  let note = member.away ? 'cut off' : member.thinker ? 'thinker' : (member.text ?? '');
  if (champions) note = points;
  else if (placing)
    note = `${placing.place ? `#${placing.place} ` : ''}${placing.text} · ${member.points} pt`;
  const hasFound = !champions && (member.state === 'found' || placing?.points);
  const isFirst = champions ? champions.names.includes(member.name) : placing?.place === 1;
  const mark = isFirst ? '★ ' : member.state === 'found' ? '✓ ' : '';
  const kind = `${isFirst ? 'first' : hasFound ? 'found' : ''} ${known.has(member.id) ? '' : 'new'}`;
  return make('li', kind, make('b', '', member.name), make('small', '', mark + note));
}

function drawPeople() {
  const players = state.members
    .filter(({ role }) => role !== 'watcher')
    .sort((a, b) => rank(a) - rank(b));
  const shown = players.slice(0, players.length > MOST_SHOWN ? MOST_SHOWN - 1 : MOST_SHOWN);
  const cards = shown.map(card);
  if (shown.length < players.length)
    cards.push(make('li', '', `and ${players.length - shown.length} more`));
  known = new Set(players.map(({ id }) => id));
  $('show-people').style.setProperty(
    '--columns',
    `${Math.max(3, Math.ceil(Math.sqrt(cards.length * 0.8)))}`,
  );
  $('show-people').replaceChildren(...cards);
  // A name is made smaller, and never cut short.
  const texts = all('b, small', $('show-people'));
  const scales = texts.map((text) => text.clientWidth / text.scrollWidth);
  texts.forEach((text, at) => {
    if (scales[at] < 1)
      text.style.fontSize = `${parseFloat(getComputedStyle(text).fontSize) * scales[at] * 0.98}px`;
  });
}

function draw() {
  const { room, results } = state;
  $('projector').className = results?.champions
    ? 'crowning'
    : room?.round === 0 && room.stage === 'between'
      ? 'inviting'
      : '';
  write('show-round', [room?.title, roundName()].filter(Boolean).join(' · '));
  write(
    'show-title',
    room ? (results?.champions?.text ?? results?.winner ?? room.text) : trouble || 'One moment…',
  );
  write('show-more', results?.text);
  show('show-invite', room);
  for (const part of all('#projector .qr')) part.toggleAttribute('hidden', !room);
  drawPeople();
}

if (shownCode !== null) {
  let isFresh = false;
  on('welcome', ({ resumed }) => (isFresh = !resumed || !trouble));
  // Its second sentence is for a player.
  on('notice', ({ kind, text }) => kind === 'parting' && (trouble = text.replace(/\.\s.*/s, '.')));
  on('prompt', () => {
    if (isFresh && !state.seat) enter();
    isFresh = false;
  });
  on('admitted', enter);
  on('locked', () => (knocking = setTimeout(enter, KNOCK_AGAIN)));
  view(() => [state.room, state.members, state.results, trouble], draw);
  addEventListener('resize', drawPeople);
}
