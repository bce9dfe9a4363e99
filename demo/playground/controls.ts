import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { getAttributeName, parseSetting, settings } from '../../src/element/settings.js';
import type { Range } from '../../src/kernel/parameters.js';
import type { ConfigSettingName, SettingValue } from './config.js';
import type { TargetedEvent } from './dom.js';
import type { Editor } from './editor.js';

type NumberSettingName = {
  [Name in ConfigSettingName]: (typeof settings)[Name] extends Range ? Name : never;
}[ConfigSettingName];

type Setter<Value> = (value: Value) => void;
type InputElementEvent = TargetedEvent<HTMLInputElement>;

interface SliderRange {
  min: number;
  max: number;
  step: number;
}

interface TextFieldOptions {
  label?: string;
  inputMode?: 'text' | 'decimal';
  placeholder?: string;
}

const isNumberSetting = (name: ConfigSettingName): name is NumberSettingName =>
  'min' in settings[name];

/** Renders a toggle button if `isPressed` is given. */
export const renderButton = (
  label: string | TemplateResult,
  onClick: () => unknown,
  isPressed?: boolean,
): TemplateResult =>
  html`<button aria-pressed=${isPressed ?? nothing} @click=${onClick}>${label}</button>`;

export const renderSlider = (
  id: string,
  label: string,
  { min, max, step }: SliderRange,
  value: number | null,
  setValue: Setter<number>,
  readout?: TemplateResult,
): TemplateResult =>
  html`<div class="control slider-control">
    <label for=${id}>${label}</label>
    <input
      id=${id}
      type="range"
      autocomplete="off"
      min=${min}
      max=${max}
      step=${step}
      aria-valuetext=${value ?? 'none'}
      .value=${live(String(value ?? min))}
      @input=${({ currentTarget }: InputElementEvent) => setValue(currentTarget.valueAsNumber)}
    />
    ${readout}
  </div>`;

/** Calls `onChange` when an edit is committed. Renders keep the typed text until `value` changes. */
export const renderTextField = (
  id: string,
  value: string,
  onChange: (text: string, input: HTMLInputElement) => unknown,
  options: TextFieldOptions = {},
): TemplateResult =>
  html`<input
    id=${id}
    type="text"
    autocomplete="off"
    inputmode=${options.inputMode ?? nothing}
    aria-label=${options.label ?? nothing}
    placeholder=${options.placeholder ?? nothing}
    .value=${value}
    @change=${({ currentTarget }: InputElementEvent) => onChange(currentTarget.value, currentTarget)}
  />`;

export const renderLabeledField = (id: string, label: string, field: unknown): TemplateResult =>
  html`<div class="control"><label for=${id}>${label}</label>${field}</div>`;

function renderNumberControl(
  name: NumberSettingName,
  editor: Editor,
  setValue: Setter<number | null>,
): TemplateResult {
  const { min, max, unit, accepts, default: defaultValue } = settings[name];
  const value = editor.config[name];
  const label = getAttributeName(name);
  const step = max - min > 100 ? 1 : max > 3 ? 0.1 : 0.01;
  // Snaps to the default, which may lie between two steps.
  const onSliderInput = (sliderValue: number) =>
    setValue(
      defaultValue !== null && Math.abs(sliderValue - defaultValue) < step / 2
        ? defaultValue
        : sliderValue,
    );
  const onTextChange = (text: string, input: HTMLInputElement) => {
    const isBlank = !text.trim();
    const isValid = isBlank || settings[name].parse(text, () => {}) !== undefined;
    const { value: parsedValue, problem } = parseSetting(name, isBlank ? null : text);
    if (isValid) setValue(parsedValue);
    input.value = String(editor.config[name] ?? '');
    editor.showNotice(isValid ? problem : `${label} takes ${accepts}, not “${text}”.`);
  };
  const field = renderTextField(`${name}-exactly`, String(value ?? ''), onTextChange, {
    label: `${label}, exactly`,
    inputMode: min < 0 ? 'text' : 'decimal',
    placeholder: String(defaultValue ?? 'none'),
  });
  const readout = html`${field}<span class="unit">${unit}</span>`;
  return renderSlider(name, label, { min, max, step }, value, onSliderInput, readout);
}

const renderCheckbox = (
  id: string,
  isChecked: boolean,
  setChecked: Setter<boolean>,
): TemplateResult =>
  html`<input
    id=${id}
    type="checkbox"
    autocomplete="off"
    .checked=${live(isChecked)}
    @change=${({ currentTarget }: InputElementEvent) => setChecked(currentTarget.checked)}
  />`;

function renderCheckboxGroup(
  name: 'trigger',
  value: string,
  setValue: Setter<string>,
): TemplateResult {
  const { options } = settings[name];
  const createSetter = (option: string) => (isChecked: boolean) =>
    setValue(
      options.filter((other) => (other === option ? isChecked : value.includes(other))).join(' ') ||
        'none',
    );
  const renderOption = (option: string) =>
    html`<label
      >${renderCheckbox(option, value.includes(option), createSetter(option))}${option}</label
    >`;
  return html`<div class="control" role="group" id=${name} aria-label=${name}>
    <span>${name}</span>
    <div class="row">${options.map(renderOption)}</div>
  </div>`;
}

function renderField(
  name: ConfigSettingName,
  value: SettingValue,
  setValue: Setter<SettingValue>,
): TemplateResult {
  if (typeof value === 'boolean') return renderCheckbox(name, value, setValue);
  const parser: { default: SettingValue; options?: readonly SettingValue[] } = settings[name];
  const { options } = parser;
  if (!options)
    return renderTextField(name, String(value), (text) => setValue(parseSetting(name, text).value));
  const choices = options.includes(parser.default) ? options : [null, ...options];
  return html`<select
    id=${name}
    autocomplete="off"
    @change=${({ currentTarget }: TargetedEvent<HTMLSelectElement>) => setValue(choices[currentTarget.selectedIndex])}
  >
    ${choices.map((option) => html`<option .selected=${live(option === value)}>${option ?? 'none'}</option>`)}
  </select>`;
}

/** Renders a labeled control whose type follows from the setting's parser. */
export function renderSettingControl(
  name: ConfigSettingName,
  editor: Editor,
  afterChange?: () => void,
): TemplateResult {
  const setValue = (value: SettingValue) => {
    editor.updateConfig({ [name]: value });
    afterChange?.();
  };
  if (isNumberSetting(name)) return renderNumberControl(name, editor, setValue);
  if (name === 'trigger') return renderCheckboxGroup(name, editor.config[name], setValue);
  return renderLabeledField(
    name,
    getAttributeName(name),
    renderField(name, editor.config[name], setValue),
  );
}
