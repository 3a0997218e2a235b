// Fails on CSS that Safari 15 lacks, but for what the page does well without.

import { readFileSync, readdirSync } from 'node:fs';
import DoIUse from 'doiuse/lib/DoIUse.js';
import postcss from 'postcss';

/** It draws its own focus ring, an iPad resizes no field, and a Mac has no touch. */
const ignore = ['css-focus-visible', 'css-resize', 'css-touch-action'];
const folder = new URL('../../assets/web/', import.meta.url);

function onFeatureUsage({ featureData, message }) {
  if (!featureData.missing) return;
  console.error(message);
  process.exitCode = 1;
}

const linter = postcss(
  new DoIUse({ browsers: ['safari 15', 'ios_saf 15'], ignore, onFeatureUsage }),
);
for (const name of readdirSync(folder, { recursive: true }).filter((it) => it.endsWith('.css')))
  await linter.process(readFileSync(new URL(name, folder)), { from: name });
