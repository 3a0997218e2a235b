import assert from 'node:assert/strict';
import { DEVICES } from './devices.js';
import { family, spellingClass } from './family.js';
import { guess, press, rows, sees, story } from './harness.js';
import { LESSONS, lesson } from './lesson.js';

const ENGLISH =
  /(?<!\p{L})(the|you|your|is|and|to|of|it|with|this|for|guess|guesses|word|room|round)(?!\p{L})|[{}]/iu;

/** All that the page could show or a screen reader say, and the buttons and titles whose text does not fit. */
function read() {
  const labels = [...document.querySelectorAll('[aria-label]')].map((it) => it.ariaLabel);
  const buttons = [...document.querySelectorAll('button:not(#open-account)')];
  const titles = [...document.querySelectorAll('dialog h2')];
  const cut = [...buttons, ...titles].filter((it) => it.scrollWidth > it.clientWidth + 1);
  return {
    text: [document.title, document.body.textContent, ...labels].join(' '),
    cut: cut.map((it) => it.textContent),
    isTooWide: document.documentElement.scrollWidth > innerWidth,
  };
}

const WALKS = [
  ...Object.keys(LESSONS).map((language) => [lesson, language]),
  // Its words are the longest.
  [family, 'de'],
  [spellingClass, 'de'],
];
for (const [walk, language] of WALKS)
  story(`the screens of a ${walk.name} in ${language} have no English, and fit 320 px`, (world) =>
    walk(world, DEVICES.narrow, language, async (screen, page) => {
      const { text, cut, isTooWide } = await page.evaluate(read);
      const faults = [text.match(ENGLISH)?.[0], ...cut, isTooWide && 'too wide'].filter(Boolean);
      world.faults.push(...faults.map((it) => `${screen}: ${it}`));
      assert.equal(await page.locator('html').getAttribute('lang'), language);
    }),
  );

story('the switch changes the language, and keeps the round', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  await guess(page, 'owl');
  // Another program on the same host has set it.
  await page.evaluate(() => (document.cookie = 'user=Zoë'));
  await press(page, /Your name/);
  await page.locator('#account').getByRole('button', { name: 'Deutsch' }).click();
  await sees(page, '#intro', 'Ich denke an ein Wort mit 3 Buchstaben.');
  assert.deepEqual(await rows(page), ['owl: 2 Kühe und 0 Bullen']);
  await sees(await world.openTab(page.context()), '#top', 'Freunde');
});
