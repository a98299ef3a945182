// Makes dist/: src/, and in dist/page/ those modules of the page that it imports. It needs nothing but Node.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = dirname(fileURLToPath(import.meta.url));
const [src, dist, page] = ['src', 'dist', '../../../client-web/src'].map((path) => join(here, path));

const RELATIVE_IMPORT = /^(import|export) (\{[^}]*\}|\*) from '(\.[^']*)';$/gm;
/** A kind's file has its decoder, and also imports what draws and makes it, which a decoder never calls. */
const DRAWING = /^canvas\/(?!theme\.js$)|^kinds\/(?!shared\/)[^/]+\/(?!(motion|form|tiles)\.js$)/;

const pathFrom = (folder, file) => relative(folder, file).replaceAll(sep, '/');
const targetOf = (file) =>
  file.startsWith(src) ? join(dist, relative(src, file)) : join(dist, 'page', relative(page, file));

const copied = new Set();

function copy(file) {
  if (copied.has(file)) return;
  copied.add(file);
  const folder = dirname(targetOf(file));
  const text = readFileSync(file, 'utf8').replace(RELATIVE_IMPORT, (_, keyword, names, path) => {
    const imported = join(dirname(file), path);
    if (DRAWING.test(pathFrom(page, imported))) return leaveOut(names);
    copy(imported);
    return `${keyword} ${names} from '${pathFrom(folder, targetOf(imported)).replace(/^(?!\.)/, './')}';`;
  });
  mkdirSync(folder, { recursive: true });
  writeFileSync(targetOf(file), text);
}

/** The names must still exist, since a kind calls a few as it is defined, for its icons and tools. */
function leaveOut(names) {
  const stubs = names.match(/\w+(?=\s*[,}])/g).map((name) => `${name} = () => {}`);
  return `const ${stubs.join(', ')}; // Only the page has these.`;
}

rmSync(dist, { recursive: true, force: true });
copy(join(src, 'node.js'));
