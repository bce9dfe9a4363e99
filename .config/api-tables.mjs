import { readFileSync, writeFileSync } from 'node:fs';

const PAGE_PATH = 'docs/api.md';

const formatCode = (text) => (text ? `\`${text}\`` : '');
const formatRow = (cells) => `| ${cells.map((cell) => cell.replaceAll('\n', ' ')).join(' | ')} |`;
const formatTable = (headings, rows) =>
  [headings, headings.map(() => '---'), ...rows].map(formatRow).join('\n');

function formatSignature({ name, kind, parameters = [] }) {
  const list = parameters.map((parameter) => parameter.name + (parameter.optional ? '?' : ''));
  return kind === 'method' ? `${name}(${list.join(', ')})` : name;
}

/** Rewrites each table between a pair of `generated` comments in the API page. */
export function writeApiTables({ attributes, members, events, cssParts, cssStates }, settings) {
  const tables = {
    attributes: formatTable(
      ['Attribute', 'Default', 'Accepts', 'Meaning'],
      attributes.map(({ name, fieldName, description }) => {
        const setting = settings[fieldName];
        const defaultText =
          setting.default === false ? 'off' : formatCode(String(setting.default ?? ''));
        return [formatCode(name), defaultText, setting.accepts, description];
      }),
    ),
    members: formatTable(
      ['Member', 'Meaning'],
      members
        .filter(({ attribute }) => !attribute)
        .map((member) => [formatCode(formatSignature(member)), member.description]),
    ),
    events: formatTable(
      ['Event', 'Type', 'Meaning'],
      events.map(({ name, type, description }) => [
        formatCode(name),
        formatCode(type.text),
        description,
      ]),
    ),
    styling: formatTable(
      ['Selector', 'Meaning'],
      [
        ...cssStates.map(({ name, description }) => [formatCode(`:state(${name})`), description]),
        ...cssParts.map(({ name, description }) => [formatCode(`::part(${name})`), description]),
      ],
    ),
  };
  const page = readFileSync(PAGE_PATH, 'utf8').replace(
    /(<!-- generated: (\w+) -->).*?(<!-- \/generated -->)/gs,
    (_, opening, name, closing) => [opening, tables[name], closing].join('\n\n'),
  );
  writeFileSync(PAGE_PATH, page);
}
