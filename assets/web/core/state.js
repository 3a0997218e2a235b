// What the server has said. Each part is replaced and never changed, so a view can tell what is new.

import { properNames } from './dom.js';
import { t } from './language.js';
import { on } from './socket.js';
import { keptBoard } from './storage.js';

/** @import { Addition, Board, Game, Member, Messages, Turn } from '../types.js' */

const MOST_PEGS = 8;

const noRoom = () => ({
  seat: /** @type {Messages['seated'] | null} */ (null),
  room: /** @type {Messages['room'] | null} */ (null),
  members: /** @type {Member[]} */ ([]),
  results: /** @type {Messages['results'] | null} */ (null),
  /** The others' turns, by member, for someone who may see them. */
  boards: /** @type {Record<number, Turn[]> | null} */ (null),
  board: /** @type {Board | null} */ (null),
  puzzle: /** @type {Messages['puzzle'] | null} */ (null),
});

export const state = {
  ...noRoom(),
  server: /** @type {Messages['welcome'] | null} */ (null),
  player: /** @type {Messages['player'] | null} */ (null),
  prompt: /** @type {Messages['prompt'] | null} */ (null),
  /** The code of the room that the player is about to join. */
  wantedCode: '',
  /** Whether the wanted code is a class's, once the server has said. */
  door: /** @type {Messages['door'] | null} */ (null),
  /** What the server offers in place of a name that is taken. */
  freeName: '',
  /** They have said that they are nobody whom the device knows. */
  isSomeoneElse: false,
  /** The word that is to be spelt has yet to be covered. */
  isLooking: false,
};

export const me = () => state.members.find(({ id }) => id === state.seat?.member);

/** The class whose lesson or homework the player is about to join. */
export const wantedClass = () =>
  (state.door?.code === state.wantedCode && state.door.class) || null;

export const isOnClassPage = () =>
  !!state.player?.class && !state.seat && !state.puzzle && !state.wantedCode;

export const isSpelling = () => state.prompt?.expects === 'spelling';

export const isGuessing = () => state.prompt?.expects === 'guess' || isSpelling();

/** Which control is shown. */
export function awaited() {
  if (!isSpelling()) return state.prompt?.expects;
  return state.isLooking && state.board?.toSpell?.word ? 'look' : 'guess';
}

/** @param {Game | null} [game] */
export const lengthOf = (game) => (game?.kind === 'warmer' ? undefined : game?.length);

/**
 * With few enough colours, a code is shown as the board game's pegs.
 * @param {Game | null} [game]
 */
export const hasPegs = (game) => game?.kind === 'digits' && (game.colors ?? 10) <= MOST_PEGS;

export const roundId = () => (state.room ?? state.player)?.roundId;

/** Names a round for what the browser keeps of it. One that can be left and taken up gets a new id each time. */
export function currentRound() {
  const { board, player, puzzle } = state;
  if (puzzle?.stage === 'guessing') return `${puzzle.name} ${puzzle.code} ${puzzle.number}`;
  if (board?.kind === 'daily') return `${player?.name} ${new Date().toDateString()}`;
  return `${state.seat?.member} ${roundId()}`;
}

/** "Round 2 of 5". */
export function roundName() {
  const { match, round = 0, stage } = state.room ?? {};
  const { number, words = 0 } = state.puzzle ?? {};
  if (state.puzzle?.stage === 'guessing' && words > 1)
    return t('Word {number} of {words}', { number, words });
  if (state.puzzle) return t('Puzzle {code}', { code: state.puzzle.code });
  if (stage !== 'playing') return state.results?.match ? state.results.title : '';
  return match
    ? t('Round {round} of {rounds}', { round: match.round, rounds: match.rounds })
    : t('Round {round}', { round });
}

/** @type {(() => void)[]} */
const views = [];
let nextDraw = 0;

/**
 * Calls `draw` whenever any of `parts` has changed.
 * @param {() => unknown[]} parts
 * @param {() => void} draw
 */
export function view(parts, draw) {
  /** @type {unknown[]} */
  let drawn = [];
  views.push(() => {
    const now = parts();
    if (now.some((part, at) => part !== drawn[at])) {
      drawn = now;
      draw();
    }
  });
}

/** Messages come in bursts, and the page between two of them is not worth showing. */
export function redraw() {
  nextDraw ||= setTimeout(() => {
    nextDraw = 0;
    for (const draw of views) draw();
  }, 15);
}

/** @param {Addition} addition */
function addTurn({ turn, guesses, forgiven, placed = [], stretch, copy }) {
  if (!state.board || forgiven) return;
  const turns = [...state.board.turns, turn];
  const toSpell = state.board.toSpell && { ...state.board.toSpell, copy: copy ?? null };
  state.board = { ...state.board, turns, guesses, placed, stretch, toSpell };
}

view(
  () => [state.board],
  () =>
    state.board?.kind === 'room' && keptBoard.set({ round: currentRound(), board: state.board }),
);

/** @param {string[]} names */
const learn = (names) => names.forEach((name) => properNames.add(name));
on('player', ({ name }) => learn([name]));
on('freeName', ({ name }) => learn([name]));
on('pupil', ({ name }) => learn([name]));
on('key', ({ name }) => learn([name]));
on('seated', ({ code }) => learn([code]));
for (const type of /** @type {const} */ (['waiting', 'puzzle', 'answers']))
  on(type, ({ code }) => learn([code]));
on('answers', ({ players }) => learn(players.map(({ name }) => name)));
on('members', ({ changed }) => learn(changed.map(({ name }) => name)));
on('results', ({ placings }) => learn(placings.map(({ name }) => name)));
on('room', ({ knocking, absent }) => learn([...knocking, ...absent]));
on('rooms', ({ rooms }) => learn(rooms.map(({ host }) => host)));

on('change', redraw);
on('welcome', (server) => Object.assign(state, noRoom(), { server }));
on('unseated', () => Object.assign(state, noRoom()));
on('seated', (seat) => Object.assign(state, noRoom(), { seat }));
on('player', (player) => (state.player = player));
on('puzzle', (puzzle) => (state.puzzle = puzzle));
on('puzzleName', ({ name }) => {
  state.puzzle &&= { ...state.puzzle, name };
  learn([name]);
});
on('board', ({ board }) => {
  if (board?.kind !== 'puzzle') state.puzzle = null;
  const kept = keptBoard.get();
  state.board = board ?? (state.results && kept?.round === currentRound() ? kept.board : null);
});
on('freeName', ({ name }) => (state.freeName = name));
on('door', (door) => (state.door = door));
on('turn', addTurn);
on('clue', ({ placed }) => (state.board &&= { ...state.board, placed }));
on('results', (results) => (state.results = results));

on('prompt', (prompt) => (state.prompt = prompt));

on('room', (room) => {
  if (room.stage !== 'between' || room.match?.round === 0) state.results = null;
  if (room.round !== state.room?.round || room.stage === 'choosing')
    [state.boards, state.board] = [null, null];
  state.room = room;
});

on('members', ({ changed, gone }) => {
  // The host may have said who the player is.
  const own = changed.find(({ id, name }) => id === me()?.id && name !== me()?.name);
  if (own && state.player?.pupil) state.player = { ...state.player, pupil: own.name };
  else if (own && state.player?.claimed === false)
    state.player = { ...state.player, name: own.name };
  const members = new Map([...state.members, ...changed].map((member) => [member.id, member]));
  state.members = [...members.values()]
    .filter(({ id }) => !gone.includes(id))
    .sort((a, b) => a.id - b.id);
});

on(
  'boards',
  ({ boards }) =>
    (state.boards = Object.fromEntries(boards.map(({ member, turns }) => [member, turns]))),
);

on('guessed', (guessed) => {
  const { member, turn } = guessed;
  if (state.room?.mode === 'team') addTurn(guessed);
  else
    state.boards = {
      ...state.boards,
      [member]: [...(state.boards?.[member] ?? []), turn].slice(-10),
    };
});
