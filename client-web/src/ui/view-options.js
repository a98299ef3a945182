import { defaultDisplay } from '../render/renderer.js';
import { button, el, field, select } from './dom.js';
import { words } from './format.js';
import { section, toggle } from './widgets.js';

/** @import { Display } from '../render/layer.js' */
/** @import { Workbench } from '../tools/workbench.js' */

/** @type {['stress' | 'points' | 'trails' | 'arrows' | 'grid', string][]} */
const SWITCHES = [
  ['stress', 'Stress colours'],
  ['points', 'Points'],
  ['trails', 'Motion trails'],
  ['arrows', 'Velocity arrows'],
  ['grid', 'Metre grid'],
];

/** Calls back when another scene is loaded, with what it wants shown. @param {Workbench} bench @param {(presentation: Record<string, any>) => void} listener */
export function onScene({ session }, listener) {
  let known = '';
  session.on('status', () => {
    const now = JSON.stringify([session.status?.scene, session.status?.presentation]);
    if (now !== known && session.status) listener(session.status.presentation);
    known = now;
  });
}

/** The views of formula particles, offered while there are any. @param {Workbench} bench */
function particleViews(bench) {
  const { renderer, session } = bench;
  const fit = () => {
    const bounds = bench.picture && renderer.particles.fitBounds(bench.picture);
    if (bounds) bench.camera.fit(bounds);
  };
  const choices = ['front', 'top', 'side', 'orbit'].map((name) => /** @type {const} */ ([name, words(name)]));
  const views = select(choices, 'front', (camera) => {
    bench.show({ camera: /** @type {Display['camera']} */ (camera) });
    // The layers learn of the new view when they next draw.
    requestAnimationFrame(() => requestAnimationFrame(camera === 'front' ? () => bench.camera.home() : fit));
  });
  const element = el(
    'div',
    { class: 'row', hidden: true },
    field('3D view', views),
    button('Fit to particles', fit),
  );
  bench.on('display', () => (views.value = renderer.display.camera));
  session.on('snapshot', ({ particles }) => {
    const hidden = particles.length === 0 && renderer.display.camera === 'front';
    if (element.hidden !== hidden) element.hidden = hidden;
  });
  return element;
}

/** What this viewer sees; nobody else is affected. @param {Workbench} bench */
export function viewOptions(bench) {
  const { display } = bench.renderer;
  /** @param {string} label @param {() => boolean} isOn @param {(on: boolean) => Partial<Display>} changes */
  const option = (label, isOn, changes) => {
    const input = toggle(label, (on) => bench.show(changes(on)));
    bench.on('display', () => (input.checked = isOn()));
    return el('label', { class: 'option' }, input, label);
  };
  const options = [
    ...SWITCHES.map(([name, label]) =>
      option(
        label,
        () => display[name],
        (on) => ({ [name]: on }),
      ),
    ),
    option(
      'Filled mesh',
      () => display.cloth === 'mesh',
      (on) => ({ cloth: on ? 'mesh' : 'lines' }),
    ),
  ];
  onScene(bench, ({ view = {} }) => {
    const tracers = (view.tracers ?? []).map((/** @type {{id: number}} */ ref) => ({ point: 0, ...ref }));
    bench.show({ ...defaultDisplay(), ...view, tracers });
    bench.select(null);
    bench.camera.home();
  });
  return section('View', el('div', { class: 'options' }, ...options), particleViews(bench));
}
