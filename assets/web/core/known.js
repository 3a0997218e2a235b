// Whom this device knows. Each way to carry on is a button: on the join screen, or else above the game.

import { $, button, properNames, show } from './dom.js';
import { t } from './language.js';
import { line } from './socket.js';
import { isOnClassPage, redraw, state, view } from './state.js';
import { isSameName, shownCode } from './storage.js';

/**
 * The `label` is for above the game. One that `isPerson` says who is at the device, and leads to no one place.
 * One that `comesLast` stands out only if it is alone.
 * @typedef {{name: string, label: string, act: () => unknown, isPerson?: boolean, isAsking?: boolean,
 *   comesLast?: boolean, forOthers?: () => void}} Way
 */

/** @type {(() => Way[])[]} */
const sources = [];

/**
 * Of two ways in for one name, the join screen has the one that was offered last.
 * @param {() => Way[]} source
 */
export function offer(source) {
  sources.unshift(source);
}

export function ways() {
  if (!state.player || line.stoppedFor || shownCode !== null || isOnClassPage()) return [];
  // They would come and go between its words.
  if (state.board?.kind === 'practice' && !state.wantedCode) return [];
  const all = sources.flatMap((source) => source());
  all.sort((a, b) => Number(!!a.comesLast) - Number(!!b.comesLast));
  return state.wantedCode
    ? all.filter((way) => way === all.find((it) => isSameName(it.name, way.name)))
    : all.filter((way) => !way.isPerson || !state.isSomeoneElse);
}

function dismiss() {
  ways()
    .find((it) => it.forOthers)
    ?.forOthers?.();
  state.isSomeoneElse = true;
  redraw();
}

view(
  () => [!state.wantedCode, state.isSomeoneElse, JSON.stringify(ways())],
  () => {
    const isJoining = !!state.wantedCode;
    const buttons = ways().map(({ name, label, isAsking, comesLast }, at) => {
      properNames.add(name);
      const text = isJoining && !isAsking ? t('Carry on as {name}', { name }) : label;
      const way = button(text, () => ways()[at]?.act());
      way.className = (isJoining && state.isSomeoneElse) || (comesLast && at) ? '' : 'go';
      return way;
    });
    if (!isJoining && ways().some((it) => it.isPerson))
      buttons.push(button(t('Someone else'), dismiss));
    for (const id of ['known', 'join-known']) {
      $(id).replaceChildren(...(isJoining === (id === 'join-known') ? buttons : []));
      show(id, $(id).childElementCount);
    }
  },
);
