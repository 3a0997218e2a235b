// The player's answers while the computer is the guesser.

import { $, $form, all, field, make, onSubmit } from '../core/dom.js';
import { act } from '../core/speech.js';
import { lengthOf, state, view } from '../core/state.js';

/** @import { Answer } from '../types.js' */

view(
  () => [lengthOf(state.prompt?.game)],
  () => {
    for (const name of ['cows', 'bulls']) {
      const choices = Array.from(
        { length: (lengthOf(state.prompt?.game) ?? 0) + 1 },
        (_, number) => {
          const radio = Object.assign(make('input'), {
            type: 'radio',
            name,
            value: `${number}`,
            defaultChecked: number === 0,
          });
          return make('label', '', radio, `${number}`);
        },
      );
      $(name).lastElementChild?.replaceChildren(...choices);
    }
  },
);

view(
  () => [state.server],
  () => {
    const lengths = state.server?.wordLengths ?? [];
    field($form('length-form'), 'letters').replaceChildren(
      ...lengths.map((length) => new Option(`${length}`, `${length}`, false, length === 4)),
    );
  },
);

onSubmit('score-form', async (form) => {
  const score = new FormData(form);
  if (
    await act({ type: 'score', cows: Number(score.get('cows')), bulls: Number(score.get('bulls')) })
  )
    form.reset();
});

onSubmit('length-form', (form) =>
  act({ type: 'length', length: Number(field(form, 'letters').value) }),
);

onSubmit('reveal-form', async (form) => {
  if (await act({ type: 'reveal', text: field(form, 'text').value })) form.reset();
});

for (const choice of all('[data-answer]'))
  choice.onclick = () =>
    act({ type: 'answer', answer: /** @type {Answer} */ (choice.dataset.answer) });
