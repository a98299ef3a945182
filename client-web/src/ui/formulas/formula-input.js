import { el, fill, uniqueId } from '../dom.js';
import { follower } from './follow.js';

/** @import { Call } from './edits.js' */

const CHECK_DELAY_MS = 250;
/** A long formula is quoted only this far on each side of its mistake. */
const CONTEXT_CHARACTERS = 14;

/**
 * A labelled formula. The server checks it as it is typed, and a mistake is marked in a copy below. `onChange` gets
 * only valid text, when the user presses Enter or leaves.
 * @param {string} label @param {Call} call @param {(text: string) => unknown} onChange
 */
export function formulaInput(label, call, onChange) {
  const mistake = el('div', { id: uniqueId(), class: 'error formula-mistake', role: 'status' });
  const input = el('input', {
    id: uniqueId(),
    class: 'mono',
    type: 'text',
    placeholder: '0',
    spellcheck: 'false',
    autocomplete: 'off',
    autocapitalize: 'off',
    'aria-describedby': mistake.id,
  });
  let timer = 0;

  /** Gives the mistake's position, or 0. A check that fails leaves the judgement to the edit. @param {string} text */
  async function check(text) {
    clearTimeout(timer);
    const { position = 0, fault = '' } = await call('formula.check', { formula: text }).catch(() => ({}));
    if (text !== input.value) return position;
    input.setAttribute('aria-invalid', String(position > 0));
    fill(mistake, ...(position > 0 ? [quote(text, position), `At character ${position}: ${fault}`] : []));
    return position;
  }

  input.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(() => check(input.value), CHECK_DELAY_MS);
  });
  input.addEventListener('change', async () => {
    const text = input.value;
    const position = await check(text);
    if (position === 0) onChange(text);
    else if (text === input.value && document.activeElement === input)
      input.setSelectionRange(position - 1, position);
  });
  return {
    element: el('div', { class: 'formula' }, el('label', { for: input.id }, label), input, mistake),
    show: follower(input, () => fill(mistake)),
  };
}

/** The text round a position, with the character there marked. @param {string} text @param {number} position */
function quote(text, position) {
  const characters = [...text];
  const at = position - 1;
  const [from, to] = [Math.max(0, at - CONTEXT_CHARACTERS), at + 1 + CONTEXT_CHARACTERS];
  return el(
    'code',
    { class: 'mono', 'aria-hidden': 'true' },
    (from > 0 ? '…' : '') + characters.slice(from, at).join(''),
    el('mark', {}, characters[at] ?? ' '),
    characters.slice(at + 1, to).join('') + (to < characters.length ? '…' : ''),
  );
}
