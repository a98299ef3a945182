// Loads the page's modules, or says why it cannot. This file is ES5, so that any browser can read it.
(function () {
  'use strict';

  var TOO_OLD =
    'This browser is too old for Weft, which needs Chrome or Edge 104, Firefox 112, Safari 16.4, or later.';

  // The newest features that the page cannot do without. A browser that has them has all the older ones,
  // and the syntax of ES2022.
  var FEATURES = [
    'AbortSignal.timeout',
    'Array.prototype.at',
    'Array.prototype.findLast',
    'Array.prototype.findLastIndex',
    'CanvasRenderingContext2D.prototype.roundRect',
    'Element.prototype.replaceChildren',
    'HTMLDialogElement',
    'Intl.ListFormat',
    'Object.hasOwn',
    'OffscreenCanvas',
    'ResizeObserver',
    'String.prototype.replaceAll',
    'structuredClone',
    'WebSocket',
  ];

  /** @param {string} path */
  function isMissing(path) {
    return !path.split('.').reduce(function (owner, name) {
      return owner && owner[name];
    }, /** @type {any} */ (window));
  }

  /** @param {string} message @param {string} detail */
  function giveUp(message, detail) {
    var screen = /** @type {HTMLElement} */ (document.getElementById('cannot-start'));
    screen.children[0].textContent = message;
    screen.children[1].textContent = detail;
    screen.removeAttribute('hidden');
  }

  var missing = FEATURES.filter(isMissing);
  // The layout for small screens is chosen by such queries.
  if (!window.matchMedia || !matchMedia('(width >= 0px)').matches) missing.push('ranges in media queries');
  if (missing.length > 0) {
    giveUp(TOO_OLD, 'It lacks ' + missing.join(', ').replace(/\.prototype/g, '') + '.');
    return;
  }

  // Now, so that a frame never shows the whole room's layout while the modules load.
  if (new URLSearchParams(location.search).has('embed')) document.documentElement.classList.add('embedded');

  var script = document.createElement('script');
  var folder = new URL('src/', location.href).href;

  /** An extension's errors arrive here too, and are no reason to give up. @param {ErrorEvent} event */
  function onError(event) {
    if (event.filename.startsWith(folder)) giveUp('Weft could not start in this browser.', event.message);
  }

  addEventListener('error', onError);
  script.onload = function () {
    removeEventListener('error', onError);
  };
  script.onerror = function () {
    giveUp('Weft could not load its script.', 'Check the connection, and reload the page.');
  };
  script.type = 'module';
  // Each page names its own, but for the room's.
  var own = /** @type {HTMLElement} */ (document.currentScript).dataset.module;
  script.src = folder + (own || 'main.js');
  document.head.appendChild(script);
})();
