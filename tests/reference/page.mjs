// Renders docs/commands.md from the OpenRPC document.

const INTRODUCTION = `# Commands

<!-- Generated from the method table by \`node tests/reference/update.mjs\`. -->

Every command is JSON-RPC 2.0, sent to \`POST /r/ROOM/rpc\` or over the WebSocket \`/r/ROOM/ws\`.
[Scripting](scripting.md) has examples and the rules that all commands share. \`rpc.discover\` and
[protocol/openrpc.json](../protocol/openrpc.json) hold this reference in machine-readable form.

Units are SI, y is up, and angles are degrees, counter-clockwise.`;

const code = (text) => `\`${text}\``;
const link = (name) => `[${code(name)}](#${name.replaceAll('.', '')})`;
const referredName = (schema) => schema.$ref.split('/').at(-1);

function table(header, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(header), `|${'---|'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}

function range({ minimum, maximum }) {
  if (minimum === undefined) return '';
  // The upper end of an id or an index only says how wide the integer is.
  return minimum >= 0 && maximum >= 2 ** 32 - 1 ? ` from ${minimum}` : ` ${minimum} to ${maximum}`;
}

function typeText(schema) {
  const format = schema['x-format'];
  if (schema.$ref)
    return referredName(schema) === 'scene' ? '[scene file](scene-files.md)' : link(referredName(schema));
  if (schema.anyOf) return schema.anyOf.map(typeText).join('; or ');
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (format === 'point') return '[point](scripting.md#points)';
  if (format === 'color') return 'CSS colour';
  if (format === 'multiline') return 'string';
  if (format === 'layers') return `list of ${typeText(schema.items)}`;
  if (format) return code(format) + (range(schema.items) && `, each${range(schema.items)}`);
  if (schema.items)
    return `list${schema.maxItems ? ` (up to ${schema.maxItems})` : ''} of ${typeText(schema.items)}`;
  const [first, ...others] = [schema.type ?? 'any'].flat();
  return [first + range(schema), ...others].join(' or ');
}

/** Each field, followed by the fields of the objects inside it. */
function* fieldsOf({ properties = {}, required = [] }, prefix = '') {
  for (const [name, schema] of Object.entries(properties)) {
    yield { name: prefix + name, schema, required: required.includes(name) };
    if (!schema['x-format']) yield* fieldsOf(schema, `${prefix}${name}.`);
    if (schema.items) yield* fieldsOf(schema.items, `${prefix}${name}[].`);
  }
}

function inputTable(fields, { live = false } = {}) {
  const rows = fields.map(({ name, schema, required }) => [
    code(name),
    typeText(schema) + (schema['x-unit'] ? ` (${schema['x-unit']})` : ''),
    required ? 'required' : 'default' in schema ? code(JSON.stringify(schema.default)) : '',
    ...(live ? [schema['x-live'] ? 'yes' : ''] : []),
    schema.description ?? '',
  ]);
  return table(['Field', 'Type', 'Default', ...(live ? ['Live'] : []), 'Meaning'], rows);
}

function outputTable(title, schema) {
  if (schema.$ref) return `${title}: ${typeText(schema)}.`;
  const rows = [...fieldsOf(schema)].map((field) => [
    code(field.name),
    typeText(field.schema),
    field.schema.description ?? '',
  ]);
  return rows.length > 0 && table([title, 'Type', 'Meaning'], rows);
}

function methodSection({ name, summary, params, result, 'x-role': role }) {
  const own = params.filter((param) => !param.schema['x-field-of']);
  const borrowed = params.find((param) => !own.includes(param))?.schema['x-field-of'];
  const fields = fieldsOf({
    properties: Object.fromEntries(own.map((param) => [param.name, param.schema])),
    required: own.filter((param) => param.required).map((param) => param.name),
  });
  return [
    `### ${name}`,
    `${summary} ${role === 'none' ? 'Anyone may call it.' : `Needs the role ${code(role)}.`}`,
    borrowed &&
      `It takes ${borrowed[0] === 'settings' ? 'any [settings](#settings)' : 'the fields of a [kind](#kinds)'}, and:`,
    own.length > 0 && inputTable([...fields]),
    outputTable('Result', result.schema),
  ];
}

function kindSections(schemas) {
  const kinds = schemas.object.anyOf.map(referredName);
  const state = (kind) => schemas[`${kind}_state`];
  return kinds.flatMap((kind) => {
    const fields = [...fieldsOf(schemas[kind])].filter(
      ({ name }) => !['kind', 'id', 'color', 'name', 'locked'].includes(name),
    );
    const first = kinds.find((other) => JSON.stringify(state(other)) === JSON.stringify(state(kind)));
    return [
      `### ${kind}`,
      schemas[kind].description,
      inputTable(fields, { live: true }),
      state(kind) && (first === kind ? outputTable('State', state(kind)) : `State: as for ${link(first)}.`),
    ];
  });
}

export function commandsPage({ methods, components: { schemas } }) {
  const blocks = [
    INTRODUCTION,
    `Methods: ${methods.map(({ name }) => link(name)).join(', ')}.`,
    `Kinds: ${schemas.object.anyOf.map(typeText).join(', ')}.`,
    "The world's [settings](#settings) come between the two.",
    '## Methods',
    ...methods.flatMap(methodSection),
    '## Settings',
    inputTable([...fieldsOf(schemas.settings)]),
    '## Kinds',
    'Every object also has `kind`, `id` and an optional `color`, `name` and [`locked`](assemblies.md#locks). `object.set` changes those three and the live fields.\n' +
      '`object.get` gives the fields and the state.',
    ...kindSections(schemas),
    '### now',
    outputTable('State', schemas.now),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
