import { writeFileSync } from 'node:fs';

const formatMember = (name, type, description) => `  /** ${description} */\n  '${name}'?: ${type};`;
const capitalize = (word) => word[0].toUpperCase() + word.slice(1);

/** Writes the opt-in typings for React's JSX and for Vue's templates, and the classic script's. */
export function writeTypings({ tagName, attributes, events }) {
  const properties = attributes.flatMap(({ name, fieldName, description }) => {
    const type = `WaterRipple['${fieldName}']`;
    const acceptedType = `${type} | (${type} extends number ? string${['rain', 'wind'].includes(name) ? ' | boolean' : ''} : never)`;
    return [...new Set([fieldName, name])].map((key) =>
      formatMember(key, acceptedType, description),
    );
  });
  const formatProps = (getHandlerName) => {
    const handlers = events.map(({ name, description }) =>
      formatMember(
        getHandlerName(name),
        `(event: WaterRippleEventMap['${name}']) => void`,
        description,
      ),
    );
    return `import type { WaterRipple, WaterRippleEventMap } from './index.js';

export interface WaterRippleProps {
${[...properties, ...handlers].join('\n')}
}
`;
  };

  writeFileSync(
    'dist/jsx.d.ts',
    `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
${formatProps((name) => `on${name}`)}
declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      '${tagName}': DetailedHTMLProps<HTMLAttributes<WaterRipple>, WaterRipple> & WaterRippleProps;
    }
  }
}
`,
  );
  writeFileSync(
    'dist/vue.d.ts',
    `import type { HTMLAttributes, PublicProps } from 'vue';
${formatProps((name) => `on${capitalize(name)}`)}
declare module 'vue' {
  interface GlobalComponents {
    '${tagName}': new () => WaterRipple & {
      $props: WaterRippleProps & Omit<HTMLAttributes, keyof WaterRippleProps> & PublicProps;
    };
  }
}
`,
  );
  for (const name of ['jsx', 'vue']) writeFileSync(`dist/${name}.js`, 'export {};\n');
  writeFileSync(
    'dist/water-ripple.min.d.ts',
    `import type { wrap } from './index.js';

declare global {
  var WaterRipple: { wrap: typeof wrap };
}
`,
  );
}
