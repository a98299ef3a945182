/** Plain HTTP has no clipboard interface, but the older way still works there. @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const box = document.createElement('textarea');
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    Object.assign(box, { value: text, readOnly: true, className: 'unseen' });
    // Outside a modal dialog nothing can be selected.
    (document.querySelector('dialog[open]') ?? document.body).append(box);
    box.select();
    const copied = document.execCommand('copy');
    box.remove();
    focused?.focus();
    return copied;
  }
}
