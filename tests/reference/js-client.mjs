// Renders the npm package's list of methods and their TypeScript declarations from the OpenRPC document.
import { join } from 'node:path';

import { format, resolveConfig } from 'prettier';

import { root } from '../support/server.mjs';

const NOTICE = '// Generated from protocol/openrpc.json by `node tests/reference/update.mjs`.';
/** The named schemas that only results use. */
const OUTPUT_SCHEMA = /^now$|_(state|result)$/;

const literal = (value) => JSON.stringify(value);
const union = (types) => [...new Set(types)].join(' | ');
const pascalCase = (name) => name.replace(/(?:^|[._])(.)/g, (_, letter) => letter.toUpperCase());
const referredName = ({ $ref }) => $ref.split('/').at(-1);
/** `object`, `body`, `box` and the like would make poor names of types on their own. */
const schemaName = (name) =>
  pascalCase(name) + (OUTPUT_SCHEMA.test(name) || ['settings', 'scene'].includes(name) ? '' : 'Fields');

function comment(...sentences) {
  const text = sentences.filter(Boolean).join(' ');
  return text && `/** ${text.replaceAll('*/', '*\\/')} */\n`;
}

const fieldComment = (schema) =>
  comment(
    schema.description ?? (schema['x-field-of'] && `A field of: ${schema['x-field-of'].join(', ')}.`),
    schema['x-unit'] && `In ${schema['x-unit']}.`,
    'default' in schema && `@default ${literal(schema.default)}`,
  );

/** One entry a line, so that Prettier leaves the object unfolded. */
const block = (lines) => `{\n${lines.join('\n')}\n}`;

/** `input` is for what a caller gives: its arrays may be read-only, and its objects open where the server's are. */
function typeOf(schema, input) {
  if (schema.$ref) return schemaName(referredName(schema));
  const { anyOf, oneOf, ...shared } = schema;
  const choices = (anyOf ?? oneOf)?.map((each) => typeOf(each, input));
  if (choices) return shared.properties ? `${typeOf(shared, input)} & (${union(choices)})` : union(choices);
  if ('const' in schema) return literal(schema.const);
  if (schema.enum) return union(schema.enum.map(literal));
  return union(
    [schema.type ?? 'unknown'].flat().map((type) => {
      if (type === 'array') return arrayType(schema, input);
      if (type === 'object') return objectType(schema, input);
      return type === 'integer' ? 'number' : type;
    }),
  );
}

function arrayType({ items = {}, minItems, maxItems }, input) {
  const item = typeOf(items, input);
  const type = minItems && minItems === maxItems ? `[${Array(minItems).fill(item)}]` : `(${item})[]`;
  return input ? `readonly ${type}` : type;
}

function objectType({ properties, required = [], additionalProperties }, input) {
  if (!properties) return input ? 'object' : 'Record<string, unknown>';
  const fields = Object.entries(properties).map(
    ([name, schema]) =>
      `${fieldComment(schema)}${literal(name)}${required.includes(name) ? '' : '?'}: ${typeOf(schema, input)};`,
  );
  if (input && additionalProperties !== false) fields.push('[field: string]: unknown;');
  return fields.length > 0 ? block(fields) : 'Record<string, never>';
}

/** The document with each reference to a single field replaced by that field's schema. */
function inlineFields(document) {
  return JSON.parse(JSON.stringify(document), (_, value) => {
    const [, owner, field] = /schemas\/(\w+)\/properties\/(\w+)$/.exec(value?.$ref) ?? [];
    return field ? document.components.schemas[owner].properties[field] : value;
  });
}

function paramsType({ name, params }, schemas) {
  const kinds = schemas.object.anyOf.map((kind) => schemas[referredName(kind)]);
  const isOfKind = (param) => kinds.some(({ properties }) => param.name in properties);
  // OpenRPC has only a flat list of params, which cannot say that each kind has its own.
  const listed = name === 'spawn' ? params.filter((param) => !isOfKind(param)) : params;
  const type = objectType(
    {
      properties: Object.fromEntries(listed.map((param) => [param.name, param.schema])),
      required: listed.filter((param) => param.required).map((param) => param.name),
      additionalProperties: false,
    },
    true,
  );
  return name === 'spawn' ? `ObjectFields & ${type}` : type;
}

function methodTypes(method, schemas) {
  const name = pascalCase(method.name);
  return `export type ${name}Params = ${paramsType(method, schemas)};

export type ${name}Result = ${typeOf(method.result.schema, false)};`;
}

function schemaType([name, schema]) {
  const type = typeOf(schema, !OUTPUT_SCHEMA.test(name));
  return `${comment(schema.description)}export type ${schemaName(name)} = ${type};`;
}

function signature({ name, summary, params, 'x-role': role }) {
  const optional = name !== 'spawn' && !params.some((param) => param.required) ? '?' : '';
  const [member, type] = [name.split('.').at(-1), pascalCase(name)];
  const who = role !== 'none' && `Needs the role \`${role}\`.`;
  return `${comment(summary, who)}${member}(params${optional}: ${type}Params): Promise<${type}Result>;`;
}

function commandsInterface(methods) {
  const groups = new Map();
  for (const method of methods) {
    const [first] = method.name.split('.');
    groups.set(first, [...(groups.get(first) ?? []), method]);
  }
  const members = [...groups].map(([name, group]) =>
    group[0].name === name ? signature(group[0]) : `readonly ${name}: ${block(group.map(signature))};`,
  );
  return `${comment('A function for each command, under the parts of its name.')}export interface Commands ${block(members)}`;
}

function declarations({ methods, components }) {
  const entries = methods.map(
    ({ name }) =>
      `${literal(name)}: { params: ${pascalCase(name)}Params; result: ${pascalCase(name)}Result };`,
  );
  return [
    commandsInterface(methods),
    `${comment("Each command's params and result, by its name.")}export interface Methods ${block(entries)}`,
    ...methods.map((method) => methodTypes(method, components.schemas)),
    ...Object.entries(components.schemas).map(schemaType),
  ].join('\n\n');
}

/** The text of each generated file of the package, by its path. */
export async function clientFiles(document) {
  const files = {
    'protocol/clients/js/src/methods.js': `export const METHODS = ${literal(document.methods.map(({ name }) => name))};`,
    'protocol/clients/js/types/commands.d.ts': declarations(inlineFields(document)),
  };
  for (const [path, text] of Object.entries(files)) {
    const filepath = join(root, path);
    files[path] = await format(`${NOTICE}\n\n${text}`, { ...(await resolveConfig(filepath)), filepath });
  }
  return files;
}
