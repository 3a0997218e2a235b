// Speaks with a voice that is on the device. Any other would send the word to another site.

const SLOWLY = 0.55;
const USUALLY = 0.9;
/** A browser may list its voices only a moment after it is first asked. */
const [LOOKS, BETWEEN_LOOKS] = [10, 100];
let looks = 0;

/** @param {string} language */
export function voiceFor(language) {
  const tag = (/** @type {SpeechSynthesisVoice} */ it) => it.lang.replace('_', '-').toLowerCase();
  const rank = (/** @type {SpeechSynthesisVoice} */ it) =>
    2 * Number(tag(it) === navigator.language.toLowerCase()) + Number(!!it.default);
  const own = (window.speechSynthesis?.getVoices() ?? []).filter(
    (it) => it.localService && tag(it).split('-')[0] === language,
  );
  return own.sort((a, b) => rank(b) - rank(a))[0];
}

export async function voicesListed() {
  while (window.speechSynthesis?.getVoices().length === 0 && looks++ < LOOKS)
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_LOOKS));
}

export const fallSilent = () => window.speechSynthesis?.cancel();

/**
 * @param {string[]} texts
 * @param {SpeechSynthesisVoice} voice
 * @param {boolean} isSlow
 * @param {(why: string) => void} onFailure
 */
export function speak(texts, voice, isSlow, onFailure) {
  fallSilent();
  for (const [at, text] of texts.entries()) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), {
      voice,
      lang: voice.lang,
      rate: isSlow ? SLOWLY : USUALLY,
    });
    if (!at)
      utterance.onerror = ({ error }) =>
        ['interrupted', 'canceled'].includes(error) || onFailure(error);
    speechSynthesis.speak(utterance);
  }
}
