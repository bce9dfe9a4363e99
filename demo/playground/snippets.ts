import { getAttributeName } from '../../src/element/settings.js';
import { isClassSetting } from '../../src/wrap/markup-settings.js';
import { SCRIPT_FILE_NAME, type Assets } from './assets.js';
import { getChangedSettings, type Config, type SettingValue } from './config.js';

export type SnippetFormat = 'HTML' | 'React' | 'Vue' | 'WordPress';

export interface Snippet {
  code: string;
  /** The setup that `code` requires, as text for the visitor. */
  instructions: string;
}

/** Uses numeric character references, which HTML, JSX and Vue templates all decode. */
const escapeAttribute = (value: SettingValue): string =>
  String(value).replace(/[&"<>\p{Cc}]/gu, (character) => `&#${character.charCodeAt(0)};`);

const formatList = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);
const getFileNames = (assets: Assets): string[] => Object.values(assets).map(({ name }) => name);

/** Formats the element's tag with only the attributes that differ from their defaults. */
function formatTag(config: Config, assets: Assets, basePath: string, indent: string): string {
  const getUrl = (setting: keyof Assets) => {
    const asset = assets[setting];
    return asset ? basePath + encodeURIComponent(asset.name) : config[setting];
  };
  const attributes = getChangedSettings({
    ...config,
    image: getUrl('image'),
    mask: getUrl('mask'),
  }).map(
    ([name, value]) =>
      `  ${getAttributeName(name)}${value === true ? '' : `="${escapeAttribute(value)}"`}`,
  );
  return ['<water-ripple', ...attributes, '></water-ripple>']
    .map((line) => indent + line)
    .join('\n');
}

function formatClassList(config: Config): string {
  const classes = getChangedSettings(config)
    .filter(([name]) => isClassSetting(name))
    .map(([name, value]) => `ripple-${getAttributeName(name)}${value === true ? '' : `-${value}`}`);
  return ['ripple', ...classes.map((name) => name.replaceAll(' ', '-'))].join(' ');
}

function formatFrameworkInstructions(assets: Assets): string {
  const names = getFileNames(assets);
  return `Put ${SCRIPT_FILE_NAME} beside this component${names.length ? `, and ${formatList(names)} in public/` : ''}.`;
}

export const snippetGenerators: Record<SnippetFormat, (config: Config, assets: Assets) => Snippet> =
  {
    HTML: (config, assets) => ({
      code: `<script src="${SCRIPT_FILE_NAME}"></script>\n${formatTag(config, assets, '', '')}`,
      instructions: `Put ${formatList([SCRIPT_FILE_NAME, ...getFileNames(assets)])} beside your page.`,
    }),
    React: (config, assets) => ({
      code: `'use client';\nimport './${SCRIPT_FILE_NAME}';\n\nexport const Water = () => (\n${formatTag(config, assets, '/', '  ')}\n);`,
      instructions: formatFrameworkInstructions(assets),
    }),
    Vue: (config, assets) => ({
      code: `<script setup>\nimport './${SCRIPT_FILE_NAME}';\n</script>\n\n<template>\n${formatTag(config, assets, '/', '  ')}\n</template>`,
      instructions: `${formatFrameworkInstructions(assets)} Have Vue's isCustomElement option accept water-ripple.`,
    }),
    WordPress: (config) => ({
      code: formatClassList(config),
      instructions:
        'Upload the plugin under Plugins → Add New. Then paste these into an Image, Gallery, Cover or Group block, under Advanced → Additional CSS class(es).' +
        (config.mask || config.strokes.length
          ? ' Classes cannot carry the mask. To keep it, take it from the zip, and see the manual’s page on site builders.'
          : ''),
    }),
  };
