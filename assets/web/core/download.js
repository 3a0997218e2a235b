// Saves the server's next spreadsheet as a file.

import { make } from './dom.js';
import { on } from './socket.js';
import { act } from './speech.js';

/** @import { Request } from '../types.js' */

let fileName = '';

/**
 * @param {string} name
 * @param {Request} request
 * @param {Element} from
 */
export function download(name, request, from) {
  fileName = name;
  act(request, from);
}

/**
 * @param {Blob} file
 * @param {string} suffix
 */
const save = (file, suffix) =>
  Object.assign(make('a'), {
    href: URL.createObjectURL(file),
    download: `${fileName}.${suffix}`,
  }).click();

on('xlsx', ({ data }) => {
  const type = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
  save(new Blob([Uint8Array.from(atob(data), (it) => it.charCodeAt(0))], { type }), 'xlsx');
});

// In place of a workbook that would be too large. Without the mark, Excel garbles all that is not ASCII.
on('csv', ({ text }) =>
  save(new Blob(['\ufeff', `${text}\n`.replaceAll('\n', '\r\n')], { type: 'text/csv' }), 'csv'),
);
