/**
 * Gives a function that shows the server's value in a box, unless that would overwrite what is being typed.
 * @param {HTMLInputElement} input @param {() => unknown} [onReplace]
 */
export function follower(input, onReplace) {
  let latest = '';
  let typing = false;
  const focused = () => document.activeElement === input;
  const replace = () => {
    typing = false;
    if (input.value !== latest) input.value = latest;
    input.ariaInvalid = 'false';
    onReplace?.();
  };
  input.addEventListener('input', () => (typing = true));
  input.addEventListener('change', () => (typing = false));
  // Typing that ends where it began makes no change.
  input.addEventListener('blur', () => typing && !focused() && replace());
  return (/** @type {string | number} */ value) => {
    if (String(value) === latest) return;
    latest = String(value);
    if (!focused() || !(typing || input.ariaInvalid === 'true')) replace();
  };
}

/** Setting the value that it has would disturb an open list. @param {HTMLSelectElement} list @param {string} value */
export function choose(list, value) {
  if (list.value !== value) list.value = value;
}
