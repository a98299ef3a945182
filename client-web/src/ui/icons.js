import { ring } from '../canvas/icon-path.js';

/** Strokes on a 24 by 24 grid. @type {Record<string, string>} */
const PATHS = {
  play: 'M8 5l11 7-11 7z',
  pause: 'M7 5h3v14H7zM14 5h3v14h-3z',
  step: 'M6 6l9 6-9 6zM18.5 6v12',
  restart: 'M18 6l-9 6 9 6zM5.5 6v12',
  reset: 'M4.5 4.5v5h5M4.8 9.5A7.7 7.7 0 1 1 4.6 14',
  undo: 'M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3',
  redo: 'M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3',
  share: `${ring(6, 12, 2.5)}${ring(17.5, 6, 2.5)}${ring(17.5, 18, 2.5)}M8.3 10.8l7-3.6M8.3 13.2l7 3.6`,
  help: `${ring(12, 12, 8.5)}M9.5 9.7a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2.9-1.2 1.7M12 16.6v.1`,
  menu: 'M4.5 7h15M4.5 12h15M4.5 17h15',
  gallery: 'M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z',
  sliders: `${ring(9, 8, 2.2)}${ring(15, 16, 2.2)}M4 8h2.8M11.2 8H20M4 16h8.8M17.2 16H20`,
  close: 'M6.5 6.5l11 11M17.5 6.5l-11 11',
  plus: 'M12 5.5v13M5.5 12h13',
  minus: 'M5.5 12h13',
  fit: 'M4.5 9V4.5H9M15 4.5h4.5V9M19.5 15v4.5H15M9 19.5H4.5V15',
  copy: 'M9 9h11v11H9zM15 6V4H4v11h2',
  duplicate: 'M9 9h11v11H9zM15 6V4H4v11h2M14.5 12v5M12 14.5h5',
  cut: `${ring(7, 18, 2.5)}${ring(17, 18, 2.5)}M8.5 16L17 3.5M15.5 16L7 3.5`,
  paste: 'M8.5 5H5v16h14V5h-3.5M8.5 3h7v4h-7z',
  all: 'M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M9 9h6v6H9z',
  joined: `${ring(6, 17, 3)}${ring(18, 7, 3)}M8.5 15l7-6`,
  turn: 'M19.5 4.5v5h-5M19.2 9.5A7.7 7.7 0 1 0 19.4 14',
  mirror: 'M12 3v18M9 7v10H3zM15 7v10h6z',
  flip: 'M3 12h18M7 9h10V3zM7 15h10v6z',
  snap: 'M5 4v8a7 7 0 0 0 14 0V4h-4.5v8a2.5 2.5 0 0 1-5 0V4zM5 8h4.5M14.5 8H19',
  follow: `${ring(12, 12, 6)}M12 12h.1M12 3v3M12 18v3M3 12h3M18 12h3`,
  trash: 'M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13',
  download: 'M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14',
  open: 'M12 15V4M7.5 8.5L12 4l4.5 4.5M5 19.5h14',
  flag: 'M6 21V4M6 5h12l-3 4 3 4H6',
  fork: `${ring(7, 5, 2)}${ring(17, 7, 2)}${ring(7, 19, 2)}M7 7v10M17 9c0 5-10 3-10 8`,
  rooms: 'M4 11l8-7 8 7M6 9.5V20h12V9.5M10.5 20v-5h3v5',
  class: `${ring(9, 8.5, 3)}M3 19.5a6 6 0 0 1 12 0M15 5.7a3 3 0 0 1 0 5.6M17.5 14.5a6 6 0 0 1 3.5 5`,
  picture: 'M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.1',
  video: 'M3.5 6.5h12v11h-12zM15.5 10.5l5-3v9l-5-3',
  'new-tab': 'M10 5H5v14h14v-5M14 4h6v6M20 4l-9 9',
  cursor: 'M2 2l15 6.5-6.5 2L8 17z',
};

const SVG = 'http://www.w3.org/2000/svg';

/** @param {string} name @param {string} [path] For one that is not listed here. */
export function icon(name, path = PATHS[name]) {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('class', `icon icon-${name}`);
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', path);
  return svg;
}
