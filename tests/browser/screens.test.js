import assert from 'node:assert/strict';
import axe from 'axe-core';
import { DEVICES } from './devices.js';
import { story } from './harness.js';
import { tour } from './tour.js';

const TOURED = [
  { ...DEVICES.narrow, colorScheme: 'light' },
  { ...DEVICES.laptop, colorScheme: 'dark' },
];

/** The heights of the names' letters, if every card is whole and on the screen. */
function legibleNames() {
  const fits = (text) =>
    text.scrollWidth <= text.clientWidth && text.getBoundingClientRect().bottom <= innerHeight;
  const cards = [...document.querySelectorAll('#show-people li')];
  const isWhole = cards.every(
    (card) => [...card.children].every(fits) && card.scrollHeight <= card.clientHeight + 1,
  );
  return (
    isWhole &&
    document.documentElement.scrollHeight <= innerHeight &&
    cards.map((card) => parseFloat(getComputedStyle(card.firstChild).fontSize))
  );
}

for (const device of TOURED) {
  story(
    `every screen passes axe and fits ${device.viewport.width} px in the ${device.colorScheme} theme`,
    async (world) => {
      await tour(world, { ...device, reducedMotion: 'reduce' }, async (screen, page) => {
        if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() =>
          window.axe.run({ preload: false, resultTypes: ['violations'] }),
        );
        world.faults.push(
          ...violations.map(({ id, nodes }) => `${screen}: ${id} at ${nodes[0].target}`),
        );
        assert.ok(
          await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
          `${screen} is too wide`,
        );
        assert.doesNotMatch(
          await page.locator('body').innerText(),
          /(^|\s)\/[a-z]/,
          `${screen} names a command`,
        );
        if (device.viewport.width === 1280 && /^projector-(?!empty)/.test(screen)) {
          const sizes = await page.evaluate(legibleNames);
          // Only the name of sixteen wide capitals is smaller.
          assert.deepEqual(
            [sizes.length, sizes.filter?.((size) => size >= 20).length],
            [30, 29],
            screen,
          );
        }
      });
    },
  );
}
