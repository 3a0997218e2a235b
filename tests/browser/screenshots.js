// Saves a picture of every screen in target/screenshots. Arguments such as "phone-dark" choose among the devices.

import { fileURLToPath } from 'node:url';
import { World, browser } from './harness.js';
import { tour } from './tour.js';

const SIZES = { phone: [320, 600], laptop: [1366, 768], projector: [1280, 720] };
const wanted = process.argv.slice(2);

for (const [size, [width, height]] of Object.entries(SIZES)) {
  for (const colorScheme of ['light', 'dark']) {
    const device = `${size}-${colorScheme}`;
    if (wanted.length && !wanted.includes(device)) continue;
    const world = new World();
    await tour(
      world,
      { viewport: { width, height }, colorScheme, reducedMotion: 'reduce' },
      async (screen, page) => {
        const path = fileURLToPath(
          new URL(`../../target/screenshots/${device}/${screen}.png`, import.meta.url),
        );
        await page.screenshot({ path, fullPage: !(await page.locator('dialog[open]').count()) });
      },
    ).finally(() => world.end());
  }
}
await (await browser()).close();
