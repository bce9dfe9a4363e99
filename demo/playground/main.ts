import { html, nothing, render, type TemplateResult } from 'lit';
// A type-only import: the page loads the element from water-ripple.min.js.
import type { WaterRipple } from '../../src/element/water-ripple.js';
import { CONFIG_SETTING_NAMES, getObjectPosition } from './config.js';
import { renderButton } from './controls.js';
import { queryElement } from './dom.js';
import { listenForDrops } from './drag-and-drop.js';
import { Editor, type Notice } from './editor.js';
import { observeFragment } from './history.js';
import { pickProperties } from './objects.js';
import { Panel } from './panel.js';
import { Tools } from './tools.js';

const stage = queryElement<WaterRipple>('#stage');
const editor = new Editor(renderPage);
const tools = new Tools(editor, renderPage);
const panel = new Panel(editor, tools, previewRipple, renderPage);

/** Starts a ripple unless one is active: setting changes also apply to active ripples. */
function previewRipple(): void {
  if (!stage.matches(':state(rippling)')) stage.drop();
}

function renderNotice({ text, actions }: Notice): TemplateResult {
  const renderAction = ([label, onClick]: [string, () => unknown]) =>
    renderButton(label, () => {
      editor.showNotice();
      onClick();
    });
  const entries = Object.entries('Cancel' in actions ? actions : { ...actions, Close: () => {} });
  return html`<p>${text}</p>
    ${entries.map(renderAction)}`;
}

function renderPage(): void {
  const { config, image, maskUrl, notice } = editor;
  Object.assign(stage, pickProperties(config, CONFIG_SETTING_NAMES), {
    image: image?.src,
    mask: maskUrl,
  });
  // Resumes when the pause button is hidden, because the visitor then has no way to resume.
  stage.paused &&= config.controls && config.rain + config.wind > 0;
  stage.style.objectPosition = tools.activeTool ? '' : getObjectPosition(config);
  queryElement('#view').classList.toggle('editing', !!tools.activeTool);
  render(tools.renderOverlay(), queryElement('#tools'));
  render(notice ? renderNotice(notice) : nothing, queryElement('#notice'));
  render(panel.render(), queryElement('#panel'));
}

stage.addEventListener('error', () => {
  if (editor.config.crossOrigin)
    editor.showNotice("The picture's server does not allow crossorigin.", {
      'Turn it off': () => editor.updateConfig({ crossOrigin: null }),
    });
});
listenForDrops((source) => panel.openImage(source));
observeFragment((fragment) => editor.openFragment(fragment).then(previewRipple));
