// The server's messages, for the type checker. docs/json.md explains them. It is never served.

/**
 * @typedef {'normal' | 'easy'} Level
 * @typedef {{kind: string, length?: number, colors?: number, unique?: boolean, top?: number}} Game
 * @typedef {(string | null)[]} Placed
 * @typedef {{guess: string, right?: true, cows?: number, bulls?: number, heat?: string,
 *   marks?: string[], marked?: string, text: string}} Turn
 * @typedef {{turn: Turn, guesses: number, forgiven?: true, placed?: Placed, text: string}} Addition
 * @typedef {{kind: 'solo' | 'daily' | 'reverse' | 'room', game: Game, level: Level, turns: Turn[],
 *   guesses: number, placed: Placed, asked?: string, secret?: string, title: string, rules: string,
 *   text: string}} Board
 * @typedef {{state?: 'guessing' | 'found' | 'stopped', guesses?: number, text?: string}} Standing
 * @typedef {Standing & {id: number, name: string, role: 'player' | 'watcher' | 'bot', host?: true,
 *   thinker?: true, away?: true, points: number}} Member
 * @typedef {Standing & {id: number, name: string, place?: number, points: number}} Placing
 * @typedef {{title: string, played: number, won: number, bars: {label: string, wins: number}[],
 *   text: string}} Tally
 * @typedef {{name: string, played: number, won: number, mean: number}} Leader
 * @typedef {{type: string, id?: number, [field: string]: unknown}} Request
 */

/**
 * @typedef {object} Messages
 * @property {{visit: string, resumed: boolean, lastId: number, address: string | null,
 *   wordLengths: number[], publicRooms: boolean, chat: boolean, records: boolean}} welcome
 * @property {{id: number | null}} done
 * @property {{id: number | null, text: string}} refused
 * @property {{id: number | null, text: string}} error
 * @property {{reason: string, text: string}} closed
 * @property {{kind: 'info' | 'motd' | 'operator' | 'began' | 'news' | 'nudge' | 'parting',
 *   text: string}} notice
 * @property {{expects: string, game: Game | null, text: string}} prompt
 * @property {{name: string, claimed: boolean, game: Game, level: Level, list: boolean}} player
 * @property {{board: Board | null}} board
 * @property {Addition} turn
 * @property {{placed: Placed, text: string}} clue
 * @property {{guess: string, text: string}} hint
 * @property {{present: string[], absent: string[], unsure: string[]}} letters
 * @property {{share: string, text: string}} daily
 * @property {{words: string[], text: string}} words
 * @property {{name: string, key: string, text: string}} key
 * @property {{games: Tally[], streak: number}} stats
 * @property {{date: string, rows: {name: string, guesses: number}[]}} dailyTop
 * @property {{boards: {title: string, rows: Leader[]}[], text: string}} top
 * @property {{rooms: {code: string, title: string, players: number, host: string}[]}} rooms
 * @property {{rows: string[]}} qr
 * @property {{code: string, member: number, ticket: string | null}} seated
 * @property {{}} unseated
 * @property {{}} locked
 * @property {{code: string}} admitted
 * @property {{mode: string, game: Game, level: Level, seconds: number | null, locked: boolean,
 *   public: boolean, openRace: boolean, chat: boolean, list: boolean,
 *   stage: 'between' | 'choosing' | 'playing', round: number,
 *   match: {round: number, rounds: number} | null, msLeft: number | null, mayTalk: boolean,
 *   maySeeBoards: boolean, knocking: string[], muted: number[], title: string, rules: string,
 *   about: string, text: string}} room
 * @property {{changed: Member[], gone: number[]}} members
 * @property {Addition & {member: number}} guessed
 * @property {{boards: {member: number, turns: Turn[]}[]}} boards
 * @property {{name: string, host: boolean, aside: boolean, text: string}} chat
 * @property {{round: number, secret: string, placings: Placing[],
 *   champions?: {names: string[], text: string}, text: string, winner: string}} results
 * @property {{text: string}} csv
 */

export {};
