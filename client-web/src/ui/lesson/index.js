// The lesson's panel: its title, instructions and sliders, or its editor.
import { arrange, el, setText } from '../dom.js';
import { onScene } from '../scene-view.js';
import { sceneTitle } from '../scenes.js';
import { ownControls, sliders } from '../sliders.js';
import { showSheet } from '../transport.js';
import { iconButton, part } from '../widgets.js';
import { editing, hasLessonPanel } from './editing.js';
import { lessonEditor } from './editor.js';
import { lessonIcon } from './icons.js';

/** @import { App } from '../../tools/app.js' */

/** A screen with a side panel, but no room for a third column. The style sheet places the lesson on all others. */
const TWO_COLUMNS = '(min-width: 900px) and (max-width: 1199px) and (min-height: 480px)';

/** @param {App} app */
export function mountLesson(app) {
  const { session } = app;
  const [title, description, instructions] = [el('h2'), el('p'), el('p')];
  const text = el('div', { class: 'stack instructions', tabindex: 0 }, description, instructions);
  const controls = sliders(app, () => (hasLessonPanel(app) && !editing.on ? ownControls(app) : []));
  const editor = lessonEditor(app);
  /** The names of the parts that are folded away. @type {Set<string>} */
  const folded = new Set();
  /** @param {string} name @param {string | SVGElement} glyph @param {string} label @param {HTMLElement} content */
  const foldable = (name, glyph, label, content) => {
    const fold = iconButton(glyph, label, () => {
      // On a small screen the side panel may have its place.
      if (content.offsetParent) folded.add(name);
      else if (!folded.delete(name) || editing.on) showSheet(false);
      update();
    });
    return { name, content, fold };
  };
  const textPart = foldable('text', lessonIcon('text'), 'Instructions', text);
  const slidersPart = foldable('sliders', 'sliders', 'Sliders', controls.element);
  const editorPart = foldable('editor', lessonIcon('edit'), 'Lesson editor', editor.element);
  const edit = iconButton(lessonIcon('edit'), 'Edit this lesson', () => editing.set(true));
  const header = el('header');
  const panel = el('section', {
    id: 'lesson',
    class: 'panel',
    'aria-label': 'Lesson',
    'data-open': '',
    hidden: true,
  });

  function update() {
    const { status } = session;
    if (!status) return;
    const shown = hasLessonPanel(app);
    const said = shown ? status.presentation : {};
    panel.hidden = !shown;
    setText(title, editing.on ? 'Edit lesson' : (shown && sceneTitle(status.scene)) || 'Lesson');
    setText(description, said.description ?? '');
    setText(instructions, said.instructions ?? '');
    controls.update();
    editor.update();
    description.classList.toggle('hint', Boolean(said.instructions));
    const parts = editing.on
      ? [editorPart]
      : ownControls(app).length > 0
        ? [textPart, slidersPart]
        : [textPart];
    for (const { name, content, fold } of parts) {
      content.hidden = folded.has(name);
      fold.setAttribute('aria-expanded', String(!content.hidden));
    }
    // The style sheet makes room by this.
    panel.dataset.open = parts.flatMap(({ name }) => (shown && !folded.has(name) ? name : [])).join(' ');
    // Pupils may edit too, but are not invited to.
    const isAuthor = status.has_host ? status.you.role === 'host' : app.canEdit;
    const actions = editing.on ? editor.buttons : isAuthor ? [edit] : [];
    arrange(header, [title, ...parts.map(({ fold }) => fold), ...actions]);
    arrange(panel, shown ? [header, ...parts.map(({ content }) => content)] : []);
  }
  onScene(app, () => {
    folded.clear();
    if (hasLessonPanel(app)) showSheet(false);
  });
  session.on('status', update);
  app.on('rights', () => app.onlyPlays && editing.on && editing.set(false));
  // Where the style sheet shows instructions in the place of plots, those come once there is something to plot.
  const revealPlots = () => {
    const plots = part('plots');
    if (plots.hidden || plots.offsetParent || editing.on) return;
    folded.add(textPart.name);
    update();
  };
  part('transport').addEventListener('click', ({ target }) => {
    if (!part('sheet-switch').contains(/** @type {Node} */ (target))) revealPlots();
  });
  app.on('plot', () => setTimeout(revealPlots));
  editing.onChange(() => {
    folded.clear();
    showSheet(false);
    update();
  });

  const twoColumns = matchMedia(TWO_COLUMNS);
  const place = () => (twoColumns.matches ? part('side').prepend(panel) : part('tools').before(panel));
  twoColumns.addEventListener('change', place);
  place();
}
