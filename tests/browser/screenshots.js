// Saves a picture of every screen in target/screenshots. Arguments such as "phone-dark" choose among the devices,
// and one such as "de" gives them in that language.

import { fileURLToPath } from 'node:url';
import { DEVICES } from './devices.js';
import { family, spellingClass } from './family.js';
import { World, browser } from './harness.js';
import { LESSONS, lesson } from './lesson.js';
import { tour } from './tour.js';

const isLanguage = (argument) => argument in LESSONS;
const language = process.argv.find(isLanguage);
const wanted = process.argv.slice(2).filter((it) => !isLanguage(it));
for (const [size, options] of Object.entries(DEVICES)) {
  for (const colorScheme of ['light', 'dark']) {
    const name = `${size}-${colorScheme}`;
    if (wanted.length && !wanted.includes(name)) continue;
    const device = { ...options, colorScheme, reducedMotion: 'reduce' };
    const look = async (screen, page) => {
      const file = `../../target/screenshots/${language ?? 'en'}/${name}/${screen}.png`;
      const path = fileURLToPath(new URL(file, import.meta.url));
      await page.screenshot({ path, fullPage: /host|boards/.test(screen) });
    };
    for (const walk of language ? [lesson, family, spellingClass] : [tour]) {
      const world = new World();
      const walking = language ? walk(world, device, language, look) : walk(world, device, look);
      await walking.finally(() => world.end());
    }
  }
}
await (await browser()).close();
