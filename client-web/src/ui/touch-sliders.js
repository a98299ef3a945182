/** A finger that has moved less than this has not yet shown which way it is going. */
const SLOP_PX = 8;

/**
 * Browsers set a slider as soon as a finger lands on it, even one that came to scroll. This withholds that value
 * from every slider in the document until the finger moves sideways, or lifts as a tap.
 */
export function guardSliders() {
  /** @type {{input: HTMLInputElement, down: PointerEvent, before: string, wanted?: string, scrolls?: boolean} | null} */
  let touch = null;
  /** @param {string} type @param {(event: PointerEvent) => unknown} listener */
  const on = (type, listener) => addEventListener(type, /** @type {EventListener} */ (listener), true);

  /** @param {string[]} types */
  function allow(...types) {
    const { input, wanted } = /** @type {NonNullable<typeof touch>} */ (touch);
    touch = null;
    if (wanted === undefined) return;
    input.value = wanted;
    for (const type of types) input.dispatchEvent(new Event(type, { bubbles: true }));
  }
  /** @param {PointerEvent} event */
  const undecided = (event) => event.pointerId === touch?.down.pointerId && !touch.scrolls;

  on('pointerdown', (down) => {
    const input = /** @type {HTMLInputElement} */ (down.target);
    if (down.pointerType === 'mouse') touch = null;
    else if (input.type === 'range') touch = { input, down, before: input.value };
  });
  on('pointermove', (event) => {
    if (!touch || !undecided(event)) return;
    const across = Math.abs(event.clientX - touch.down.clientX);
    const along = Math.abs(event.clientY - touch.down.clientY);
    if (Math.max(across, along) < SLOP_PX) return;
    if (across > along) allow('input');
    else touch.scrolls = true;
  });
  on('pointercancel', (event) => touch && undecided(event) && (touch.scrolls = true));
  on('pointerup', (event) => undecided(event) && allow('input', 'change'));
  for (const type of ['input', 'change']) {
    on(type, (event) => {
      if (event.target !== touch?.input) return;
      event.stopImmediatePropagation();
      if (type === 'input') touch.wanted = touch.input.value;
      touch.input.value = touch.before;
    });
  }
  // The browser's last `change` comes after the touch has ended.
  for (const type of ['touchend', 'touchcancel']) {
    on(type, (event) => {
      const ended = touch;
      if (event.target === ended?.input) setTimeout(() => touch === ended && (touch = null));
    });
  }
}
