import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { stripQuotes } from '../../src/element/parsers.js';
import {
  CONFIG_SETTING_NAMES,
  EMPTY_IMAGE_CONFIG,
  QUANTITY_NAMES,
  type Config,
  type ConfigSettingName,
  type ImageConfig,
} from './config.js';
import {
  renderButton,
  renderLabeledField,
  renderSettingControl,
  renderSlider,
  renderTextField,
} from './controls.js';
import { renderCrossSection } from './cross-section.js';
import { queryElement, type TargetedEvent } from './dom.js';
import type { Editor } from './editor.js';
import { EmbedSection } from './embed.js';
import { addMissingScheme } from './image-loader.js';
import { getKeys } from './objects.js';
import { INITIAL_CONFIG, presets, sampleImages, type Preset } from './presets.js';
import type { Tools } from './tools.js';

type SettingGroup = readonly ConfigSettingName[];

const WEATHER_SETTINGS: SettingGroup = ['wind', 'rain'];
const WATER_SETTINGS: SettingGroup = [
  ...QUANTITY_NAMES.filter((name) => name !== 'wind'),
  'wave',
  'bounce',
];
const VIEW_SETTINGS: SettingGroup = ['horizon', 'mirror'];
const BEHAVIOR_SETTINGS: SettingGroup = ['trigger', 'controls'];
const GROUPED_SETTINGS: SettingGroup = [
  ...WEATHER_SETTINGS,
  ...WATER_SETTINGS,
  ...VIEW_SETTINGS,
  ...BEHAVIOR_SETTINGS,
  'image',
  'alt',
  'mask',
];
const OTHER_SETTINGS = CONFIG_SETTING_NAMES.filter((name) => !GROUPED_SETTINGS.includes(name));
const EXAMPLE_TITLES = {
  hero: 'A hero with a CSS background',
  page: 'A whole-page background',
  lake: 'A lake in wind and rain',
  slideshow: 'A slideshow',
  gallery: 'A gallery',
  video: 'A video',
  cms: 'A CMS post',
};

const normalizeUrl = (text: string): string => addMissingScheme(stripQuotes(text));

const renderSection = (title: string, content: unknown): TemplateResult =>
  html`<section>
    <h2>${title}</h2>
    ${content}
  </section>`;

/** The control panel beside the stage. */
export class Panel {
  readonly #editor: Editor;
  readonly #tools: Tools;
  readonly #embedSection: EmbedSection;
  readonly #previewRipple: () => void;
  readonly #onChange: () => void;
  /** The age of the cross-section's ripple, as a fraction of `duration`. */
  #ageFraction = 0.35;

  /** `previewRipple` ensures that the stage has an active ripple. */
  constructor(editor: Editor, tools: Tools, previewRipple: () => void, onChange: () => void) {
    this.#editor = editor;
    this.#tools = tools;
    this.#embedSection = new EmbedSection(editor, onChange);
    this.#previewRipple = previewRipple;
    this.#onChange = onChange;
  }

  /** `source` is a file, or a URL as the visitor typed it. */
  async openImage(source: File | string): Promise<void> {
    if (source instanceof File) await this.#editor.openPhoto(source);
    else {
      const image = normalizeUrl(source);
      if (image) await this.#editor.loadConfig({ ...EMPTY_IMAGE_CONFIG, image });
    }
    this.#previewRipple();
  }

  render(): TemplateResult[] {
    return [
      renderSection('Look', this.#renderPresets()),
      renderSection('Picture', this.#renderImagePicker()),
      renderSection('Where the water is', [
        this.#tools.renderButtons(),
        this.#renderControls(VIEW_SETTINGS),
      ]),
      renderSection('Take it away', this.#embedSection.render()),
      renderSection('Fine-tune', this.#renderFineTuning()),
      renderSection(
        'Examples to copy from',
        html`<nav>
          <ul>
            ${Object.entries(EXAMPLE_TITLES).map(([page, title]) => html`<li><a href="${page}.html">${title}</a></li>`)}
          </ul>
        </nav>`,
      ),
    ];
  }

  #renderControls(names: SettingGroup, afterChange?: () => void): TemplateResult[] {
    return names.map((name) => renderSettingControl(name, this.#editor, afterChange));
  }

  async #loadAndPreview(changes: Partial<Config>): Promise<void> {
    if (await this.#editor.loadConfig(changes)) this.#previewRipple();
  }

  async #applyPreset({ imageConfig, water }: Preset): Promise<void> {
    const editor = this.#editor;
    if (editor.hasCustomImage) editor.updateConfig(water, { addHistoryEntry: true });
    else
      await editor.loadConfig(
        editor.config.image === imageConfig.image ? water : { ...imageConfig, ...water },
      );
    this.#previewRipple();
    // The preset needs a horizon, which only the visitor can set on a custom image.
    if (imageConfig.horizon !== null && editor.isSettled && editor.config.horizon === null)
      this.#tools.selectTool('horizon');
  }

  #renderPresets(): TemplateResult {
    const { config } = this.#editor;
    const isActive = ({ water }: Preset) =>
      getKeys(water).every((name) => config[name] === water[name]);
    const resetConfig = () => {
      this.#tools.selectTool(undefined);
      void this.#loadAndPreview(INITIAL_CONFIG);
    };
    const isMotionReduced =
      matchMedia('(prefers-reduced-motion)').matches && config.motion === 'auto';
    return html`<div class="row presets">
        ${Object.entries(presets).map(([name, preset]) => renderButton(name, () => this.#applyPreset(preset), isActive(preset)))}
        <button id="reset" @click=${resetConfig}>Reset</button>
      </div>
      <p class="hint">
        ${isMotionReduced ? 'Your device asks for reduced motion, so the water is still. Set motion to always, under More, to see it move.' : ''}
      </p>
      ${this.#renderControls(WEATHER_SETTINGS)}`;
  }

  #renderImagePicker(): TemplateResult {
    const { config, image } = this.#editor;
    const renderThumbnail = (sample: ImageConfig) =>
      renderButton(
        html`<img src=${sample.image} alt=${sample.alt} />`,
        () => this.#loadAndPreview(sample),
        config.image === sample.image,
      );
    const onFileChange = ({ currentTarget: input }: TargetedEvent<HTMLInputElement>) => {
      const file = input.files?.[0];
      if (file) void this.openImage(file);
      // Otherwise, selecting the same file again would fire no change event.
      input.value = '';
    };
    return html`<div class="pictures">
        ${Object.values(sampleImages).map(renderThumbnail)}
        ${renderButton('Your photo…', () => queryElement('#file').click(), !!config.photo)}
      </div>
      <input id="file" type="file" accept="image/*" hidden @change=${onFileChange} />
      <p class="hint">Or drop one on the page. It stays in this browser.</p>
      ${renderLabeledField(
        'image',
        'or an address',
        keyed(
          image,
          renderTextField('image', config.image, (text) => this.openImage(text)),
        ),
      )}
      ${this.#renderControls(['alt'])}`;
  }

  #renderFineTuning(): TemplateResult {
    const { config } = this.#editor;
    const timeSeconds = this.#ageFraction * config.duration;
    const setAgeFraction = (fraction: number) => {
      this.#ageFraction = fraction;
      this.#onChange();
    };
    const openMask = (text: string) =>
      this.#loadAndPreview({ mask: normalizeUrl(text), strokes: [] });
    return html`${this.#renderControls(WATER_SETTINGS, this.#previewRipple)}
      <figure>
        ${guard([timeSeconds, ...WATER_SETTINGS.map((name) => config[name])], () => renderCrossSection(config, timeSeconds))}
      </figure>
      ${renderSlider('age', `seen at ${timeSeconds.toFixed(1)} s`, { min: 0, max: 1, step: 0.005 }, this.#ageFraction, setAgeFraction)}
      ${this.#renderControls(BEHAVIOR_SETTINGS)}
      <details>
        <summary>More</summary>
        ${renderLabeledField('mask', 'mask', renderTextField('mask', config.mask, openMask))}
        ${this.#renderControls(OTHER_SETTINGS)}
      </details>`;
  }
}
