import { ONLY_PLAY } from '../state/refusals.js';
import { TOOL_GROUPS, TOOLS } from '../tools/index.js';
import { el, field, fill, select } from './dom.js';
import { icon } from './icons.js';
import { fitCamera, fitView } from './viewport.js';
import { iconButton, part } from './widgets.js';

/** @import { App } from '../tools/app.js' */
/** @import { Family, Tool } from '../tools/tool.js' */

const ZOOM_STEP = 1.4;

/** @param {App} app @param {number} direction 1 for in, -1 for out. */
export function zoom({ camera }, direction) {
  camera.zoomAt([camera.width / 2, camera.height / 2], ZOOM_STEP ** direction);
}

/** Fits the view, and follows only what the scene asks for. @param {App} app */
export function goHome(app) {
  app.show({ follow: app.session.status?.presentation.view?.follow ?? null });
  fitView(app);
}

/** @param {Tool | Family} named @param {Tool} pictured @param {() => void} onclick @param {string} className */
function toolButton(named, pictured, onclick, className) {
  const key = 'key' in named ? named.key : undefined;
  const title = `${named.hint}${key ? ` (${key.toUpperCase()})` : ''}`;
  const attributes = { class: className, title, 'data-tool': named.name, 'aria-keyshortcuts': key };
  const button = iconButton(icon(pictured.name, pictured.icon), named.label, onclick, attributes);
  for (const [theme, color] of Object.entries(pictured.color ?? {}))
    button.style.setProperty(`--hue-${theme}`, color);
  return button;
}

/** @param {App} app */
function hintOf({ tool, canEdit, onlyPlays, session }) {
  if (canEdit || !session.status) return tool.hint;
  if (tool.name !== 'grab') return tool.readingHint ?? tool.hint;
  return onlyPlays ? ONLY_PLAY : 'You can look around and measure. The host can let you edit.';
}

/** @param {App} app */
export function mountToolbar(app) {
  /** @type {Map<Tool, HTMLButtonElement>} */
  const buttons = new Map();
  /** Each family's button, the row of its tools, and the one that was last used. @type {Map<Family, any>} */
  const families = new Map();
  const buttonsFor = (/** @type {Tool} */ tool) => {
    const { family } = tool;
    const own = toolButton(tool, tool, () => app.useTool(tool), family ? 'tool member' : 'tool');
    buttons.set(tool, own);
    if (!family) return [own];
    const isFirst = !families.has(family);
    if (isFirst) {
      const button = toolButton(family, tool, () => app.useTool(families.get(family).last), 'tool family');
      const row = el('div', {
        class: 'members panel',
        role: 'group',
        'aria-label': `${family.label} tools`,
        hidden: true,
      });
      families.set(family, { button, row, last: tool });
      part('members').append(row);
    }
    families.get(family).row.append(own);
    return isFirst ? [families.get(family).button] : [];
  };
  const groups = TOOL_GROUPS.map((tools) => tools.flatMap(buttonsFor));
  const boxes = groups.map((group) => el('div', { class: 'tool-group' }, ...group));
  fill(part('tools'), ...boxes);

  /** Whoever only plays has a short toolbar, of the tools that work. */
  const hideUnusable = () => {
    for (const button of groups.flat()) button.hidden = app.onlyPlays && button.disabled;
    boxes.forEach((box, i) => (box.hidden = groups[i].every(({ hidden }) => hidden)));
    const count = groups.flat().filter(({ hidden }) => !hidden).length;
    // A small screen keeps its number of rows however many tools there are, so that the world keeps its height.
    part('tools').style.setProperty('--columns-in-2-rows', `${app.onlyPlays ? count : Math.ceil(count / 2)}`);
  };

  const showTool = () => {
    const { tool, canEdit } = app;
    for (const [each, button] of buttons) {
      button.setAttribute('aria-pressed', String(each === tool));
      button.disabled = !canEdit && !each.forViewers;
    }
    for (const [family, shown] of families) {
      if (family === tool.family) shown.last = tool;
      shown.button.setAttribute('aria-pressed', String(family === tool.family));
      const usable = TOOLS.filter((each) => each.family === family && (canEdit || each.forViewers));
      if (usable.length > 0 && !usable.includes(shown.last)) shown.last = usable[0];
      shown.button.disabled = usable.length === 0;
      shown.row.hidden = family !== tool.family;
    }
    hideUnusable();
    part('members').classList.toggle('open', tool.family !== undefined);
    fitCamera(app);
    app.renderer.canvas.style.cursor = tool.cursor ?? 'crosshair';
    const options = [tool.option ?? []].flat();
    fill(
      part('hint'),
      ...options.map((option) =>
        field(
          option.label,
          select(option.choices, option.value, (value) => (option.value = value)),
        ),
      ),
      el('span', {}, hintOf(app)),
    );
  };
  app.on('tool', showTool);
  app.on('rights', showTool);
  showTool();

  fill(
    part('zoom'),
    iconButton('minus', 'Zoom out', () => zoom(app, -1), { class: 'quiet bare wide-only' }),
    iconButton('plus', 'Zoom in', () => zoom(app, 1), { class: 'quiet bare wide-only' }),
    iconButton('fit', 'Fit view', () => goHome(app)),
  );
}
