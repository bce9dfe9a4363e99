// Configuration for `cem analyze`, which runs after Rollup. The manifest is generated from the
// element's JSDoc and the settings table, and the framework typings and API tables from the
// manifest.
import { getAttributeName, settings } from '../dist/element/settings.js';
import { writeApiTables } from './api-tables.mjs';
import { writeTypings } from './typings.mjs';

/** The analyzer does not detect attributes that are declared from a table. */
function addAttributes(element) {
  const isPublic = ({ name, static: isStatic, privacy }) =>
    !isStatic && !name.startsWith('#') && (privacy ?? 'public') === 'public';
  element.members = element.members.filter(isPublic);
  element.attributes = Object.entries(settings).map(([name, setting]) => {
    const field = element.members.find((member) => member.name === name);
    const attribute = getAttributeName(name);
    Object.assign(field, { attribute, reflects: true, default: JSON.stringify(setting.default) });
    const { type, description } = field;
    return { name: attribute, fieldName: name, type, default: field.default, description };
  });
}

export default {
  globs: ['src/element/water-ripple.ts', 'src/index.ts', 'src/wrap/wrap.ts'],
  packagejson: false,
  plugins: [
    {
      name: 'water-ripple',
      packageLinkPhase({ customElementsManifest: manifest }) {
        const published = JSON.stringify(manifest.modules).replace(
          /"\/?src\/([\w/-]+)\.[jt]s"/g,
          '"dist/$1.js"',
        );
        manifest.modules = JSON.parse(published).sort((a, b) => a.path.localeCompare(b.path));
        const element = manifest.modules
          .flatMap(({ declarations }) => declarations)
          .find(({ tagName }) => tagName);
        addAttributes(element);
        writeTypings(element);
        writeApiTables(element, settings);
      },
    },
  ],
};
