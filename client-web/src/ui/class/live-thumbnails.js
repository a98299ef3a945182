import { StreamBudget } from './stream-budget.js';
import { Thumbnail } from './thumbnail.js';

/** More than any screen shows, and well under the 200 sockets that Firefox allows all its tabs together. */
const MAX_SOCKETS = 96;
/** Chromium holds back a page's sockets for seconds when many are opening at once. */
const MAX_OPENING = 4;
/** The best stream's interval. All are drawn together, so the browser paints the page no more often. */
const DRAW_MS = 200;
/** Drawing is put off so as to take no more than this part of the time. */
const DRAWING_PART = 0.2;

/** Gives a live picture to each canvas that is on the screen, and to none in a hidden tab. */
export class LiveThumbnails {
  budget = new StreamBudget();
  /** @type {Map<HTMLCanvasElement, {room: string, inView: boolean, thumbnail?: Thumbnail}>} */
  #canvases = new Map();
  #lastMs = performance.now();
  #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const entry = this.#canvases.get(/** @type {HTMLCanvasElement} */ (target));
      if (entry) entry.inView = isIntersecting;
    }
  });

  constructor() {
    document.addEventListener('visibilitychange', () => this.#connect());
    this.#draw();
  }

  /** @param {HTMLCanvasElement} canvas @param {string} room */
  add(canvas, room) {
    this.#canvases.set(canvas, { room, inView: false });
    this.#observer.observe(canvas);
  }

  /** @param {HTMLCanvasElement} canvas */
  remove(canvas) {
    this.#canvases.get(canvas)?.thumbnail?.close();
    this.#canvases.delete(canvas);
    this.#observer.unobserve(canvas);
  }

  get #open() {
    return [...this.#canvases.values()].flatMap(({ thumbnail }) => thumbnail ?? []);
  }

  #connect() {
    for (const [canvas, entry] of this.#canvases) {
      if (!entry.inView || document.hidden) {
        entry.thumbnail?.close();
        entry.thumbnail = undefined;
      } else if (!entry.thumbnail && this.#mayOpen()) {
        entry.thumbnail = new Thumbnail(entry.room, canvas, this.budget, () => this.#connect());
      }
    }
  }

  #mayOpen() {
    const open = this.#open;
    return open.length < MAX_SOCKETS && open.filter(({ connecting }) => connecting).length < MAX_OPENING;
  }

  #draw() {
    const start = performance.now();
    try {
      this.budget.refill((start - this.#lastMs) / 1000);
      this.#lastMs = start;
      this.#connect();
      for (const [canvas, { thumbnail }] of this.#canvases) thumbnail?.draw(canvas.clientWidth);
    } finally {
      const spent = performance.now() - start;
      setTimeout(() => this.#draw(), Math.max(DRAW_MS, spent / DRAWING_PART) - spent);
    }
  }
}
