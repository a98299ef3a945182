/**
 * First in, first out. An array's `shift` takes time in proportion to its length once it is long.
 * @template T
 */
export class Queue {
  /** @type {Map<number, T>} */
  #items = new Map();
  #first = 0;

  get length() {
    return this.#items.size;
  }

  /** @param {T} item */
  push(item) {
    this.#items.set(this.#first + this.#items.size, item);
  }

  /** It must not be empty. */
  shift() {
    const item = /** @type {T} */ (this.#items.get(this.#first));
    this.#items.delete(this.#first++);
    return item;
  }

  takeAll() {
    const items = [...this.#items.values()];
    this.#items.clear();
    return items;
  }
}
