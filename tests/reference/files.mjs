import { clientFiles } from './js-client.mjs';
import { commandsPage } from './page.mjs';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** The `scene` schema with all that it refers to, as a file of its own. */
function sceneSchema({ scene, settings, object, ...rest }) {
  const kinds = object.anyOf.map(({ $ref }) => $ref.split('/').at(-1));
  return json({
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Weft scene',
    ...scene,
    definitions: { settings, object, ...Object.fromEntries(kinds.map((kind) => [kind, rest[kind]])) },
  }).replaceAll('#/components/schemas/', '#/definitions/');
}

/** The text of each generated file, by its path, from the result of `rpc.discover`. */
export async function referenceFiles(document) {
  return {
    'protocol/openrpc.json': json(document),
    'protocol/scene.schema.json': sceneSchema(document.components.schemas),
    'docs/commands.md': commandsPage(document),
    ...(await clientFiles(document)),
  };
}
