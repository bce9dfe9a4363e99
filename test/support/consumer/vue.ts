import { createApp, ref, type GlobalComponents } from 'vue';
import 'water-ripple';
import type {} from 'water-ripple/vue';

const app = createApp({
  setup: () => ({ x: ref(0), loaded: ref(false) }),
  template: `
    <water-ripple image="lake.webp" :refractive-index="x ? 2 : 1.5" :bounce="!x" style="width: 400px"
      @load="loaded = true" @ripple="x = $event.x">
      <output v-if="loaded">{{ x }}</output>
    </water-ripple>`,
});
app.config.compilerOptions.isCustomElement = (tag) => tag === 'water-ripple';
app.mount('main');

type Props = InstanceType<GlobalComponents['water-ripple']>['$props'];
export const right: Props = { depth: 60, onRipple: (event) => event.x.toFixed() };
// @ts-expect-error There is no such wave.
export const wrong: Props = { wave: 'tidal' };
