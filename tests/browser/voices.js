// A stand-in for speechSynthesis. `window.spoken` has what it was asked to say.

/** It runs in the page. As in Chrome, the voices are listed only a moment after they are first asked for. */
function standIn({ voices, failure }) {
  let listed = [];
  window.spoken = [];
  window.SpeechSynthesisUtterance = class {
    constructor(text) {
      this.text = text;
    }
  };
  const value = {
    getVoices() {
      setTimeout(() => (listed = voices), 150);
      return listed;
    },
    speak({ text, voice, rate, onerror }) {
      if (failure) onerror?.({ error: failure });
      else window.spoken.push({ text, voice: voice.name, rate });
    },
    cancel() {},
  };
  Object.defineProperty(window, 'speechSynthesis', { value });
}

export const REMOTE = { name: 'remote', lang: 'en-GB', localService: false, default: true };
export const ENGLISH = { name: 'english', lang: 'en-GB', localService: true };
export const FRENCH = { name: 'french', lang: 'fr_FR', localService: true };

/** For the pages that it loads from now on. */
export const giveVoices = (context, voices, failure) =>
  context.addInitScript(standIn, { voices, failure });

/** A device with these voices. */
export async function openWithVoices(world, path, device, voices, failure) {
  const context = await world.device(device);
  await giveVoices(context, voices, failure);
  return world.openTab(context, path);
}

/** Waits for so many texts, and takes them. */
export async function heard(page, count) {
  await page.waitForFunction((it) => window.spoken.length >= it, count);
  return page.evaluate(() => window.spoken.splice(0));
}
