// The ways back to a seat: by itself in the tab that had it, and as an offer in any other.

import { $, properNames } from '../core/dom.js';
import { offer } from '../core/known.js';
import { t } from '../core/language.js';
import { agrees } from '../core/losses.js';
import { isForPuzzle } from '../play/puzzle.js';
import { ask } from '../core/requests.js';
import { line, on } from '../core/socket.js';
import { act, complain, say } from '../core/speech.js';
import { me, redraw, state, view } from '../core/state.js';
import { isSameName, keptLogin, keptPupils } from '../core/storage.js';
import { keptSeats, shownCode, tabsSeat } from '../core/storage.js';

/** @import { Seat } from '../core/storage.js' */

/** Longer than the server keeps a seat, since a tab in the background may hold it unseen. */
const OFFERED_FOR = { room: 30 * 60_000, class: 24 * 60 * 60_000 };
/** The code of a lesson that waits for the name which has logged in. */
let ownLesson = '';
/** Of the seat that this tab has, or last asked for. */
let ownTicket = '';

/** Earlier releases stored one, and no list. */
const seats = () =>
  [keptSeats.get() ?? []]
    .flat()
    .filter(({ time, isClass }) => Date.now() - time < OFFERED_FOR[isClass ? 'class' : 'room']);

/**
 * A room is lost with its host's ticket. One from an earlier release does not say, and may be one.
 * @param {Seat} seat
 */
const isPrecious = ({ isHost }) => isHost !== false;

/**
 * It gets nobody a seat, but tells the room of a removal, a mute or a round that has been played.
 * @param {string} code
 */
export const lastTicket = (code) => seats().find((it) => it.code === code)?.ticket;

/**
 * With the host's ticket, a projector need not knock.
 * @param {string} code
 */
export const ticketForProjector = (code) =>
  seats().find((it) => it.code === code && it.isHost && !it.hasLeft)?.ticket ?? lastTicket(code);

/**
 * Another host's stays.
 * @param {string} name
 */
export const forgetSeatsOf = (name) =>
  keptSeats.set(seats().filter((it) => isPrecious(it) && !isSameName(it.name, name)));

/** @param {Seat} kept */
function isOffered(kept) {
  // Their slip is offered in its place.
  if (kept.isPupil && keptPupils.get()?.some(({ name }) => name === kept.name)) return false;
  // The seat of a claimed name is offered only once the child has said that it is theirs.
  if (keptLogin(kept.name) && !state.player?.claimed) return false;
  // A teacher may have come into her own room as a pupil.
  if (state.seat)
    return (
      kept.isHost &&
      !kept.hasLeft &&
      kept.code === state.seat.code &&
      kept.ticket !== state.seat.ticket &&
      !me()?.host
    );
  // A room keeps the points of someone who has left, who is asked only at its door.
  if (state.wantedCode) return kept.code === state.wantedCode;
  return !kept.hasLeft || (kept.isClass && kept.isRemoved);
}

/** Hosts' come first. */
function offers() {
  const all = seats().filter(isOffered);
  return [...all.filter(isPrecious), ...all.filter((it) => !isPrecious(it))];
}

/** @param {Partial<Seat>} change */
function note(change) {
  const all = seats();
  const own = all.find(({ ticket }) => !ownTicket || ticket === ownTicket);
  if (own && shownCode === null)
    keptSeats.set(all.map((it) => (it === own ? { ...it, ...change } : it)));
}

function noteLeaving() {
  note({ hasLeft: true });
  tabsSeat.set(null);
}

/** @param {Seat} kept */
async function rejoin({ code, ticket }) {
  if (!agrees({ type: 'rejoin', code, ticket })) return false;
  if (state.seat) await ask({ type: 'leave' });
  const refusal = await ask({ type: 'rejoin', code, ticket: (ownTicket = ticket) });
  if (refusal) {
    noteLeaving();
    complain(refusal, state.wantedCode ? $('join') : null);
    redraw();
  }
  return !refusal;
}

/**
 * Resolves to whether this browser had a seat there under that name, and has it again.
 * @param {string} code
 * @param {string} name
 */
export async function goBack(code, name) {
  const kept = offers().find((it) => it.code === code && isSameName(it.name, name));
  return !!kept && rejoin(kept);
}

function backToOwnLesson() {
  act({ type: 'join', code: ownLesson });
  ownLesson = '';
}

offer(() => {
  const others = offers().filter(({ code }) => code !== ownLesson);
  const ways = others.map((kept) => {
    const { code, name, isRemoved } = kept;
    properNames.add(code);
    const label = isRemoved
      ? t('Ask to come back as {name}', { name })
      : t('Back to room {code} as {name}', { code, name });
    return { name, label, isAsking: isRemoved, act: () => rejoin(kept) };
  });
  if (!ownLesson || (state.wantedCode && state.wantedCode !== ownLesson)) return ways;
  const label = t('Back to your lesson {code}', { code: ownLesson });
  return [{ name: state.player?.name ?? '', label, act: backToOwnLesson }, ...ways];
});

function keep() {
  const { seat, player, room } = state;
  const own = me();
  if (!seat?.ticket || !player || !room || !own || line.stoppedFor) return;
  const { code, ticket } = seat;
  const others = seats().filter((it) => it.ticket !== ticket && isPrecious(it));
  const kept = {
    code,
    ticket,
    name: player.pupil ?? player.name,
    isPupil: !!player.pupil,
    time: Date.now(),
    isHost: !!own.host,
    isClass: room.class,
  };
  keptSeats.set([kept, ...others]);
  tabsSeat.set(room.class ? { code, ticket } : null);
}
view(() => [state.seat, state.player, state.room, me()?.host, !me()], keep);
addEventListener('pagehide', keep);

// A lesson outlasts a visit, as when a laptop is shut over lunch.
on('welcome', ({ resumed }) => {
  const seat = tabsSeat.get();
  if (resumed || !seat || (state.wantedCode && (!seat.code || isForPuzzle(seat.code)))) return;
  // Later than the welcome, which would cancel it.
  queueMicrotask(async () => {
    ownTicket = seat.ticket;
    const refusal = await ask({ type: 'rejoin', ...seat });
    if (!refusal) return;
    noteLeaving();
    say(refusal);
  });
});

on('waiting', ({ code }) => (ownLesson = state.seat ? '' : code));
on('player', ({ claimed }) => claimed || (ownLesson = ''));
on('seated', ({ ticket }) => ([ownLesson, ownTicket] = ['', ticket ?? '']));
on('notice', ({ kind }) => kind === 'parting' && noteLeaving());
on('unseated', noteLeaving);
on('removed', () => note({ isRemoved: true }));
on('admitted', () => note({ isRemoved: false }));
on('closed', ({ reason }) => reason === 'kicked' && noteLeaving());
