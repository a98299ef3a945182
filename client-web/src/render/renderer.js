import { Camera } from '../canvas/camera.js';
import { fitCanvas } from '../canvas/context.js';
import { THEMES } from '../canvas/theme.js';
import { objectsOf } from '../core/world.js';
import { colorOf, KINDS } from '../kinds/index.js';
import { drawAir, drawBackground, drawGrid } from './backdrop.js';
import { LoadScale } from './load-scale.js';
import { MotionHistory } from './motion-history.js';
import { drawSolids, ObjectLayers } from './objects.js';
import { drawPins, drawPoints } from './points.js';
import { ShowThrough } from './show-through.js';
import { SpaceView } from './space-view.js';
import { Sparks } from './sparks.js';
import { Tracers } from './tracers.js';

/** @import { Display, Paint } from '../canvas/paint.js' */
/** @import { Snapshot } from '../core/types.js' */

/** Long enough for the picture to catch up with the last snapshot, and for sparks to fade. */
const AWAKE_MS = 900;

/** @returns {Display} */
export function defaultDisplay() {
  return {
    cloth: 'mesh',
    stress: false,
    points: false,
    trails: false,
    grid: false,
    arrows: false,
    camera: 'front',
    tracers: [],
    forces: [],
    follow: null,
  };
}

/** Equal for two resting snapshots that look the same. @param {Snapshot} snapshot */
function fingerprintOf({
  epoch,
  paused,
  tick,
  objects,
  space,
  grabs,
  positions,
  pointCount,
  particleCount,
  poses,
  posed,
  readings,
  loads,
}) {
  const sums = [positions.subarray(0, 2 * pointCount), poses.subarray(0, 3 * posed.length)].map((values) =>
    values.reduce((total, value, i) => total + value * (1 + (i % 7)), 0),
  );
  return [
    objects,
    loads,
    space,
    epoch,
    paused && tick,
    particleCount,
    JSON.stringify([grabs, ...readings]),
    ...sums,
  ];
}

/** @param {Snapshot} picture */
const hasNightSky = (picture) =>
  KINDS.some((kind) => kind.hasNightSky && objectsOf(picture, kind.name).length > 0);

/** Draws the world on a canvas, layer by layer, and rests while nothing changes. */
export class Renderer {
  camera = new Camera();
  display = defaultDisplay();
  space = new SpaceView();
  loadScale = new LoadScale();
  /** That of the last frame, which some kinds force to be dark. */
  drawnTheme = THEMES.dark;
  /** Rises with each snapshot that looks different from the one before. */
  worldVersion = 0;
  /** How many frames it has drawn. */
  frames = 0;
  /** How large the page shows the canvas, against the camera's size. */
  zoom = 1;
  #showThrough = new ShowThrough();
  /** In m/s, and 0 where there is no air. */
  airVelocity = 0;
  #objects = new ObjectLayers();
  #ctx;
  #motion = new MotionHistory();
  #tracers = new Tracers();
  #sparks = new Sparks();
  #screen = new Float32Array(0);
  #light = matchMedia('(prefers-color-scheme: light)');
  #reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  #awakeUntilMs = 0;
  #drawnMs = 0;
  #drawnView = '';
  /** @type {unknown[]} */
  #lastFingerprint = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
  }

  get theme() {
    return this.#light.matches ? THEMES.light : THEMES.dark;
  }

  wake() {
    this.#awakeUntilMs = performance.now() + AWAKE_MS;
  }

  /** Takes in each snapshot as it arrives, for the layers that show the past. @param {Snapshot} snapshot */
  record(snapshot) {
    this.camera.setBounds(snapshot.space.bounds);
    this.#motion.record(snapshot);
    this.#tracers.record(snapshot, this.display.tracers);
    // A resting world still sends a frame now and then, which changes nothing.
    const fingerprint = snapshot.resting ? fingerprintOf(snapshot) : [{}];
    if (fingerprint.every((part, i) => part === this.#lastFingerprint[i])) return;
    this.#lastFingerprint = fingerprint;
    this.worldVersion++;
    this.wake();
  }

  /** @param {Snapshot | null} picture @param {number} nowMs @param {(paint: Paint) => void} overlay */
  draw(picture, nowMs, overlay) {
    const { camera, display } = this;
    const night = picture !== null && hasNightSky(picture);
    const theme = night ? THEMES.dark : this.theme;
    const pixelRatio = devicePixelRatio * this.zoom;
    const view = `${camera.version} ${theme.dark} ${pixelRatio}`;
    // One frame more is owed after the time is up, in case a stall swallowed those before it.
    const awake = nowMs <= this.#awakeUntilMs || this.#drawnMs <= this.#awakeUntilMs;
    if (view === this.#drawnView && !awake && !this.space.animating && !this.#objects.animating) return;
    this.frames++;
    this.#drawnMs = nowMs;
    this.#drawnView = view;
    this.drawnTheme = theme;

    const ctx = this.#ctx;
    fitCanvas(ctx, camera.width, camera.height, pixelRatio);
    ctx.fillStyle = theme.surround;
    if (!picture) return ctx.fillRect(0, 0, camera.width, camera.height);

    const reducedMotion = this.#reducedMotion.matches;
    this.space.turn(picture, nowMs, reducedMotion);
    if (display.stress) this.loadScale.follow(picture, camera, nowMs);
    /** @type {Paint} */
    const paint = {
      ctx,
      camera,
      theme,
      display,
      picture,
      screen: this.#project(picture),
      projection: this.space.projection(picture),
      colorOf: (object) => colorOf(object, theme),
      fullLoad: this.loadScale.newtons,
      pixelRatio,
      nowMs,
      reducedMotion,
    };
    ctx.lineCap = ctx.lineJoin = 'round';
    for (const layer of [...this.#layers(night), overlay]) {
      if (!layer) continue;
      ctx.save();
      layer(paint);
      ctx.restore();
    }
  }

  /** Back to front. @param {boolean} night @returns {(false | ((paint: Paint) => void))[]} */
  #layers(night) {
    const { grid, trails, points, arrows } = this.display;
    return [
      !night && ((paint) => drawBackground(paint, this.space.isAllThereIs(paint.picture))),
      (paint) => this.#objects.draw(paint, 'scenery'),
      grid && drawGrid,
      (paint) => drawAir(paint, this.airVelocity),
      (paint) => this.#objects.draw(paint, 'liquids'),
      drawSolids,
      (paint) => this.#objects.draw(paint, 'sheets'),
      (paint) => this.#showThrough.draw(paint),
      trails && ((paint) => this.#motion.drawTrails(paint)),
      (paint) => this.#tracers.draw(paint),
      (paint) => this.#objects.draw(paint, 'bodies'),
      points && drawPoints,
      (paint) => this.#objects.draw(paint, 'joints'),
      drawPins,
      (paint) => this.#objects.draw(paint, 'front'),
      arrows && ((paint) => this.#motion.drawArrows(paint)),
      (paint) => this.#sparks.draw(paint),
    ];
  }

  /** @param {Snapshot} picture */
  #project(picture) {
    const { positions, pointCount } = picture;
    const { originX, originY, scale } = this.camera;
    if (this.#screen.length < 2 * pointCount) this.#screen = new Float32Array(4 * pointCount);
    const screen = this.#screen;
    for (let i = 0; i < 2 * pointCount; i += 2) {
      screen[i] = originX + positions[i] * scale;
      screen[i + 1] = originY - positions[i + 1] * scale;
    }
    return screen;
  }
}
