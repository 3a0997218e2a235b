// Saves the server's next CSV as a file.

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
  fileName = `${name}.csv`;
  act(request, from);
}

on('csv', ({ text }) => {
  // Without the mark, Excel garbles every name that is not ASCII.
  const file = new Blob(['\ufeff', `${text}\n`.replaceAll('\n', '\r\n')], { type: 'text/csv' });
  Object.assign(make('a'), {
    href: URL.createObjectURL(file),
    download: fileName,
  }).click();
});
