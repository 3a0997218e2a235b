// The fields that choose a game and a level, for playing alone and for a host.

import { $, all, cast, field } from '../core/dom.js';
import { t } from '../core/language.js';
import { state } from '../core/state.js';

/** @import { Game, Level } from '../types.js' */

/** @param {HTMLElement} place Inside a form. */
export function addGameFields(place) {
  place.append(cast($('game-fields'), HTMLTemplateElement).content.cloneNode(true));
  place.addEventListener('change', () =>
    showOwnFields(cast(place.closest('form'), HTMLFormElement)),
  );
}

/** @param {HTMLFormElement} form */
function showOwnFields(form) {
  for (const label of all('[data-kind]', form))
    label.hidden = label.dataset.kind !== field(form, 'kind').value;
}

/**
 * A terminal can choose sizes that the page does not offer.
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {number | null | undefined} value
 */
export function select(form, name, value, label = `${value}`) {
  const menu = field(form, name);
  menu.value = `${value ?? ''}`;
  if (value && !menu.value) menu.append(new Option(label, `${value}`, false, true));
}

/**
 * @param {HTMLFormElement} form
 * @param {{game: Game, level: Level}} chosen
 */
export function writeGame(form, { game, level }) {
  const lengths = state.server?.wordLengths ?? [];
  field(form, 'letters').replaceChildren(
    new Option(t('Any'), ''),
    ...lengths.map((length) => new Option(`${length}`)),
  );
  field(form, 'kind').value = game.kind;
  if (!state.server?.hardLevel) all('option[value=hard]', form)[0]?.remove();
  field(form, 'level').value = level;
  if (game.kind === 'words') select(form, 'letters', game.length);
  else if (game.kind === 'warmer') select(form, 'top', game.top);
  else {
    select(form, 'pegs', game.length);
    select(form, 'colors', game.colors);
    field(form, 'unique').checked = !!game.unique;
  }
  showOwnFields(form);
}

/**
 * @param {HTMLFormElement} form
 * @returns {Game}
 */
export function readGame(form) {
  const kind = field(form, 'kind').value;
  const number = (/** @type {string} */ name) => Number(field(form, name).value) || undefined;
  if (kind === 'words') return { kind, length: number('letters') };
  if (kind === 'warmer') return { kind, top: number('top') };
  return {
    kind: 'digits',
    length: number('pegs'),
    colors: number('colors'),
    unique: field(form, 'unique').checked,
  };
}
