// A pasted text or a file as the server sees it, with the choices that say how it is read.

import { all, make, verbatim } from '../core/dom.js';
import { t } from '../core/language.js';

/** @import { Grid, Plan } from '../types.js' */
/** @typedef {{grids: Grid[], guessed: boolean[], plans: Plan[], noteLines: boolean, isText: boolean}} Choices */

/** @returns {Choices} */
export const noChoices = () => ({
  grids: [],
  guessed: [],
  plans: [],
  noteLines: false,
  isText: false,
});

/**
 * @param {[string, string][]} options Values and labels.
 * @param {string} value
 * @param {(value: string) => void} choose
 */
function menu(options, value, choose) {
  const element = make('select', '', ...options.map(([it, label]) => new Option(label, it)));
  return Object.assign(element, { value, onchange: () => choose(element.value) });
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(isChecked: boolean) => void} choose
 */
function tick(label, checked, choose) {
  const box = Object.assign(make('input'), { type: 'checkbox', checked });
  box.onchange = () => choose(box.checked);
  return make('label', 'check', box, label);
}

/**
 * @param {Grid} grid
 * @param {string} name
 * @param {(changes: Partial<Plan>) => void} change
 */
function sheet({ columns, cells, plan }, name, change) {
  const roles = columns.map((at) =>
    plan.words.includes(at) ? 'words' : plan.notes.includes(at) ? 'note' : 'unused',
  );
  /** @type {[string, string][]} */
  const options = [
    ['words', t('Words')],
    ['note', t('Note')],
    ['unused', t('Not used')],
  ];
  const menus = columns.map((column, at) => {
    const element = menu(options, roles[at], (role) =>
      change({
        words: plan.words.filter((it) => it !== column).concat(role === 'words' ? [column] : []),
        notes: plan.notes.filter((it) => it !== column).concat(role === 'note' ? [column] : []),
      }),
    );
    element.setAttribute('aria-label', t('Column {number}', { number: column + 1 }));
    return make('td', '', element);
  });
  const rows = cells.map((row, at) => {
    const isHeading = at === 0 && plan.heading;
    const drawn = row.map((it, column) => make('td', `is-${roles[column]}`, verbatim(it)));
    return make('tr', isHeading ? 'is-heading' : '', ...drawn);
  });
  const grid = make('div', 'grid', make('table', '', make('tr', '', ...menus), ...rows));
  const heading = tick(t('The first row is a heading'), plan.heading, (it) =>
    change({ heading: it }),
  );
  return make('fieldset', '', make('legend', '', verbatim(name)), grid, heading);
}

/**
 * @param {HTMLElement} place
 * @param {Choices} choices
 * @param {() => void} readAgain
 */
export function drawChoices(place, choices, readAgain) {
  const { grids, guessed, noteLines, isText } = choices;
  /** @param {(plan: Plan, at: number) => Partial<Plan>} changes */
  const replan = (changes) => {
    for (const [at, grid] of grids.entries()) Object.assign(grid.plan, changes(grid.plan, at));
    choices.plans = grids.map((it) => it.plan);
    readAgain();
  };
  const names = grids.map((it, at) => it.name || t('Table {number}', { number: at + 1 }));
  const used = grids.flatMap((it, at) => (it.plan.used ? [at] : []));
  /** @type {HTMLElement[]} */
  const parts = used.map((at) =>
    sheet(grids[at], names[at], (changes) => replan((_, other) => (other === at ? changes : {}))),
  );
  if (grids.length > 1) {
    /** @type {[string, string][]} */
    const options = names.map((name, at) => [`${at}`, name]);
    const several = names.filter((_, at) => guessed[at]);
    if (several.length > 1) options.unshift(['', several.join(' + ')]);
    const choose = (/** @type {string} */ value) =>
      replan((_, at) => ({ used: value ? value === `${at}` : guessed[at] }));
    const sheets = menu(options, used.length > 1 ? '' : `${used[0]}`, choose);
    parts.unshift(make('label', '', t('Sheet'), sheets));
  }
  if (isText)
    parts.push(
      tick(t('Every second line is a note'), noteLines, (isOn) => {
        choices.noteLines = isOn;
        readAgain();
      }),
    );
  const controls = () => all('select, input', place);
  const focused = controls().findIndex((it) => it === document.activeElement);
  const scrolled = all('.grid', place).map((it) => it.scrollLeft);
  place.replaceChildren(...parts);
  all('.grid', place).forEach((it, at) => (it.scrollLeft = scrolled[at] ?? 0));
  controls()[Math.min(focused, controls().length - 1)]?.focus({ preventScroll: true });
}
