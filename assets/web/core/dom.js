// Finds and builds elements. A string only ever becomes a text node, so nothing typed is markup.

import { t } from './language.js';

/**
 * @template {Element} T
 * @param {unknown} found
 * @param {new () => T} type
 */
export function cast(found, type) {
  if (found instanceof type) return found;
  throw new Error(`expected ${type.name}`);
}

/** @param {string} id */
export const $ = (id) => cast(document.getElementById(id), HTMLElement);
/** @param {string} id */
export const $input = (id) => cast($(id), HTMLInputElement);
/** @param {string} id */
export const $form = (id) => cast($(id), HTMLFormElement);

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export const all = (selector, within = document) =>
  Array.from(within.querySelectorAll(selector), (it) => /** @type {HTMLElement} */ (it));

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const field = (form, name) =>
  /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * Text that a translator must leave alone, and whose direction must not spill over.
 * @param {string} text
 */
export function verbatim(text) {
  const element = Object.assign(document.createElement('bdi'), { textContent: text });
  element.setAttribute('translate', 'no');
  return element;
}

/**
 * The names and codes that sentences may have.
 * @type {Set<string>}
 */
export const properNames = new Set();
/** A word in quotes, a clue such as "c o _", or what may be a name. */
const PIECES =
  /(["«„][^"»“\n]*["»“]|(?:[\p{L}\p{M}\d_] )+[\p{L}\p{M}\d_]$|[\p{L}\p{M}\d]+(?:(?:-|'(?!s\b))[\p{L}\p{M}\d]+)*)/mu;

/** @param {string} text */
function sentence(text) {
  /** @type {(Node | string)[]} */
  const parts = [''];
  for (const piece of text.split(PIECES)) {
    const isKept = properNames.has(piece) || /^["«„].*["»“]$|^(. )+.$/u.test(piece);
    if (isKept) parts.push(verbatim(piece), '');
    else parts[parts.length - 1] += piece;
  }
  return parts.filter(Boolean);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className = '', ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.flatMap((it) => (typeof it === 'string' ? sentence(it) : it)));
  return element;
}

/**
 * A sentence with an element in the place of each blank.
 * @param {string} text
 * @param {Record<string, Node>} elements
 */
export const withElements = (text, elements) =>
  text.split(/\{(\w+)\}/).map((it, at) => (at % 2 ? elements[it] : it));

/**
 * @param {string} label
 * @param {() => void} act
 * @param {Node[]} more
 */
export function button(label, act, ...more) {
  const element = make('button', '', label, ...more);
  element.type = 'button';
  element.onclick = act;
  return element;
}

/**
 * A part of a drawing.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} symbol The id of a drawing in index.html. */
export const face = (symbol) =>
  shape('svg', { 'aria-hidden': 'true' }, shape('use', { href: `#${symbol}` }));

/**
 * @param {(Node | string)[]} caption
 * @param {(Node | string)[]} heads A `th` is taken as it is.
 * @param {HTMLElement[]} rows
 */
export function tableOfRows(caption, heads, rows) {
  const cells = heads.map((it) => (it instanceof HTMLTableCellElement ? it : make('th', '', it)));
  return make(
    'table',
    '',
    ...(caption.length ? [make('caption', '', ...caption)] : []),
    make('thead', '', make('tr', '', ...cells)),
    make('tbody', '', ...rows),
  );
}

/**
 * Its second column has names.
 * @param {string} caption
 * @param {string[]} heads
 * @param {(Node | string | number)[][]} rows
 * @param {number} own
 */
export function table(caption, heads, rows, own) {
  const cell = (/** @type {Node | string | number} */ it, /** @type {number} */ column) =>
    make('td', '', it instanceof Node ? it : column === 1 ? verbatim(`${it}`) : `${it}`);
  const body = rows.map((cells, at) => make('tr', at === own ? 'own' : '', ...cells.map(cell)));
  return tableOfRows([caption], heads, body);
}

/**
 * @param {string} id
 * @param {unknown} isShown
 */
export function show(id, isShown) {
  $(id).hidden = !isShown;
}

/**
 * @param {string} id
 * @param {string | undefined} text
 */
export function write(id, text = '') {
  if ($(id).textContent !== text) $(id).replaceChildren(...sentence(text));
}

/**
 * @param {string} id
 * @param {(form: HTMLFormElement) => void} act
 */
export function onSubmit(id, act) {
  $(id).onsubmit = (event) => {
    event.preventDefault();
    act($form(id));
  };
}

/**
 * There is no navigator.clipboard on plain http, where a classroom's server is.
 * @param {string} buttonId
 * @param {string} fieldId
 */
export function copies(buttonId, fieldId) {
  $(buttonId).onclick = () => {
    /** @type {HTMLInputElement} */ ($(fieldId)).select();
    if (!document.execCommand('copy')) return;
    write(buttonId, t('Copied'));
    $(buttonId).focus();
  };
  $(buttonId).onblur = () => write(buttonId, t('Copy'));
}
