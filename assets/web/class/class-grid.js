// Pupils against weeks, with a small plot of how each is doing.

import { $, button, make, shape, show, tableOfRows, verbatim } from '../core/dom.js';
import { language, t } from '../core/language.js';
import { act } from '../core/speech.js';

/** @import { ClassReport, PupilLine, WordTally, Week } from '../types.js' */

/** So that a wobble of one guess does not look like a leap. */
const LEAST_SPAN = 6;

/**
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} parts
 */
const format = (date, parts) =>
  new Date(date).toLocaleDateString(
    navigator.language.startsWith(language) ? navigator.language : language,
    {
      ...parts,
      timeZone: 'UTC',
    },
  );

/** @param {string} date */
export const longDate = (date) => format(date, { day: 'numeric', month: 'short', year: 'numeric' });

/** @param {WordTally} tally */
export const mean = ([finished, , points]) => (finished ? points / finished : null);

/**
 * Of the spellings that were right first time. It is rounded down, so that 100% means all.
 * @param {WordTally} tally
 */
export const share = ([, , , spelt, right]) =>
  spelt
    ? (Math.floor((100 * right) / spelt) / 100).toLocaleString(language, { style: 'percent' })
    : '';

/**
 * Of the points for a word, week by week. A week with no work is left out.
 * @param {WordTally[]} weeks
 */
export function plot(weeks) {
  const dots = weeks.flatMap((tally, at) => (mean(tally) === null ? [] : [[at, mean(tally) ?? 0]]));
  const [low, high] = [Math.min, Math.max].map((end) => end(...dots.map(([, it]) => it)));
  const points = dots.map(([at, value]) => [
    2 + (96 * at) / Math.max(1, weeks.length - 1),
    10 - (16 * (value - (low + high) / 2)) / Math.max(LEAST_SPAN, high - low),
  ]);
  // The first comes twice, so that a single week is a dot.
  const line = shape('polyline', { points: [...points.slice(0, 1), ...points].join(' ') });
  const box = { viewBox: '0 0 100 20', preserveAspectRatio: 'none' };
  return shape('svg', { class: 'plot', 'aria-hidden': 'true', ...box }, line);
}

/**
 * @param {string} name
 * @param {string} [date]
 */
const openPupil = (name, date) => act({ type: 'classReport', name, date }, $('class'));

/**
 * @param {PupilLine} pupil
 * @param {Week[]} weeks
 * @param {number} homework
 */
function row({ name, improving, homework: done, weeks: tallies }, weeks, homework) {
  const cells = weeks.map(({ date, words }, at) => {
    const [finished, known, , spelt] = tallies[at];
    const result = [finished > spelt && `${known}`, share(tallies[at])].filter(Boolean).join(' · ');
    const cell = result
      ? make(
          'td',
          finished < words ? 'some' : known < words ? '' : 'all',
          `${result}${finished < words ? '…' : ''}`,
        )
      : make('td', 'none', '–');
    cell.onclick = () => openPupil(name, date);
    return cell;
  });
  const trend = make('td', improving ? 'improving' : '', plot(tallies));
  if (improving) trend.append(make('b', '', '↗'), make('span', 'unseen', t('improving')));
  return make(
    'tr',
    '',
    Object.assign(
      make(
        'th',
        '',
        button(name, () => openPupil(name)),
      ),
      { scope: 'row' },
    ),
    ...cells,
    make('td', '', `${done}/${homework}`),
    trend,
  );
}

/** @param {ClassReport} report */
export function drawGrid({ weeks, pupils, homework }) {
  const grid = $('class-grid');
  const isFirst = !grid.querySelector('td');
  const focused = [...grid.querySelectorAll('button')].findIndex(
    (it) => it === document.activeElement,
  );
  const heads = [
    t('Name'),
    ...weeks.map(({ date, words }) => {
      const day = verbatim(format(date, { day: 'numeric', month: 'numeric' }));
      return Object.assign(make('th', '', day, make('small', '', t('of {all}', { all: words }))), {
        title: longDate(date),
      });
    }),
    t('Homework'),
    t('Trend'),
  ];
  const rows = pupils.map((pupil) => row(pupil, weeks, homework.length));
  grid.replaceChildren(tableOfRows([], heads, rows));
  grid.style.setProperty('--weeks', `${weeks.length}`);
  show('no-pupils', !pupils.length);
  show('class-grid', pupils.length);
  show('grid-legend', pupils.length && weeks.length);
  grid.querySelectorAll('button')[focused]?.focus();
  if (isFirst) grid.scrollLeft = grid.scrollWidth;
}
