// Saves a picture of every screen in target/screenshots. Arguments such as "phone-dark" choose among the devices.

import { fileURLToPath } from 'node:url';
import { DEVICES } from './devices.js';
import { World, browser } from './harness.js';
import { tour } from './tour.js';

const wanted = process.argv.slice(2);

for (const [size, options] of Object.entries(DEVICES)) {
  for (const colorScheme of ['light', 'dark']) {
    const device = `${size}-${colorScheme}`;
    if (wanted.length && !wanted.includes(device)) continue;
    const world = new World();
    await tour(
      world,
      { ...options, colorScheme, reducedMotion: 'reduce' },
      async (screen, page) => {
        const path = fileURLToPath(
          new URL(`../../target/screenshots/${device}/${screen}.png`, import.meta.url),
        );
        await page.screenshot({ path, fullPage: /host|boards/.test(screen) });
      },
    ).finally(() => world.end());
  }
}
await (await browser()).close();
