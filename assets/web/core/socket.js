// Keeps a WebSocket to the server, and opens another whenever it is lost.

import { language, t } from './language.js';
import { keptVisit } from './storage.js';

/** @import { Messages, Request } from '../types.js' */

const PING_EVERY = 20_000;
const PATIENCE = 8_000;
/** After a phone's lock a dead socket still reads as open. */
const PATIENCE_ON_WAKING = 2_500;
const LONGEST_RETRY = 5_000;
/** Coming back unasked after these would undo what the server or the player wanted. */
const FINAL = ['idle', 'replaced', 'goodbye', 'version', 'kicked', 'banned'];

/** @type {WebSocket | null} */
let socket = null;
let deadline = 0;
let retry = 0;
let failures = 0;

/** `trouble` is for the player to read, and `stoppedFor` is one of FINAL or empty. */
export const line = { isOpen: false, stoppedFor: '', trouble: '' };

/** @type {Map<string, ((message: never) => void)[]>} */
const listeners = new Map();

/**
 * 'change' follows each message, and each change of `line`.
 * @template {keyof Messages | 'change'} Type
 * @param {Type} type
 * @param {(message: (Messages & {change: null})[Type]) => void} listener
 */
export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/**
 * @param {string} type
 * @param {unknown} message
 */
function emit(type, message = null) {
  for (const listener of listeners.get(type) ?? []) listener(/** @type {never} */ (message));
}

export function connect() {
  discard();
  line.stoppedFor = '';
  const url = new URL('ws', location.href);
  url.protocol = url.protocol.replace('http', 'ws');
  const opened = (socket = new WebSocket(url));
  opened.onopen = () =>
    opened.send(JSON.stringify({ type: 'hello', version: 1, visit: keptVisit.get(), language }));
  opened.onclose = () => lose();
  opened.onmessage = ({ data }) => {
    clearTimeout(deadline);
    deadline = 0;
    const message = JSON.parse(data);
    emit(message.type, message);
    emit('change');
  };
  expectReply(PATIENCE);
}

function discard() {
  clearTimeout(deadline);
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  [socket, deadline, line.isOpen] = [null, 0, false];
}

/** @param {Messages['closed']} [closed] */
function lose(closed) {
  discard();
  line.stoppedFor = FINAL.find((reason) => reason === closed?.reason) ?? '';
  // Its goodbye would mislead: after a restart the game goes on.
  const why = closed?.reason === 'shutdown' ? t('The server has stopped.') : closed?.text;
  const said = why && !line.stoppedFor ? `${why} ${t('Trying to reconnect…')}` : why;
  line.trouble = said || line.trouble || t('Reconnecting… Your game is waiting for you.');
  // At random, so that a class does not come back in one instant.
  const wait =
    closed?.reason === 'full' ? LONGEST_RETRY : Math.min(250 * 2 ** failures++, LONGEST_RETRY);
  if (!line.stoppedFor) retry = setTimeout(connect, wait * (0.5 + Math.random() / 2));
  emit('change');
}

/** @param {number} within */
function expectReply(within) {
  deadline ||= setTimeout(lose, within);
}

/**
 * It is dropped if there is no connection.
 * @param {Request | Blob} request
 */
export function post(request, patience = PATIENCE) {
  if (!line.isOpen) return;
  socket?.send(request instanceof Blob ? request : JSON.stringify(request));
  expectReply(patience);
}

function wake() {
  if (document.hidden || line.stoppedFor) return;
  if (line.isOpen) post({ type: 'ping' }, PATIENCE_ON_WAKING);
  else connect();
}

on('welcome', ({ visit }) => {
  keptVisit.set(visit);
  [line.isOpen, line.trouble, failures] = [true, '', 0];
});
on('closed', lose);
setInterval(() => post({ type: 'ping' }), PING_EVERY);
document.addEventListener('visibilitychange', wake);
addEventListener('online', wake);
addEventListener('offline', wake);
