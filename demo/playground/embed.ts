import { html, type TemplateResult } from 'lit';
import { getAssets, SCRIPT_FILE_NAME } from './assets.js';
import { renderButton } from './controls.js';
import { queryElement } from './dom.js';
import { downloadZip } from './download.js';
import type { Editor } from './editor.js';
import { getKeys } from './objects.js';
import { snippetGenerators, type SnippetFormat } from './snippets.js';

/** The panel section that exports the config, as a zip or a code snippet. */
export class EmbedSection {
  readonly #editor: Editor;
  readonly #onChange: () => void;
  #format: SnippetFormat = 'HTML';
  #lastCopiedCode?: string;

  constructor(editor: Editor, onChange: () => void) {
    this.#editor = editor;
    this.#onChange = onChange;
  }

  render(): TemplateResult {
    const editor = this.#editor;
    const assets = getAssets(editor);
    const { code, instructions } = snippetGenerators[this.#format](editor.config, assets);
    const startDownload = (): Promise<void> =>
      downloadZip(editor.config, assets).catch((error: unknown) =>
        editor.showError(error, { 'Try again': startDownload }),
      );
    const renderTab = (format: SnippetFormat) =>
      renderButton(format, () => this.#selectFormat(format), format === this.#format);
    return html`<button
        id="download"
        class="primary"
        ?disabled=${!editor.image}
        @click=${startDownload}
      >
        Download a working page
      </button>
      <p class="hint">
        One zip, with the script, the picture and the mask. Or add it to your site:
      </p>
      <div class="row fill">${getKeys(snippetGenerators).map(renderTab)}</div>
      <pre><code id="snippet">${code}</code></pre>
      <p class="hint" id="needs">${instructions}</p>
      <div class="row">
        <button id="copy" @click=${() => this.#copyCode(code)}>Copy</button>
        ${
          this.#format === 'WordPress'
            ? html`<a href="water-ripple-wordpress.zip" download>Download the plugin</a>`
            : html`<a href=${SCRIPT_FILE_NAME} download>Download only the script</a>`
        }
        <span role="status">${this.#lastCopiedCode === code ? 'Copied.' : ''}</span>
      </div>
      <p class="hint">This page's address holds the look, to bookmark or share.</p>`;
  }

  #selectFormat(format: SnippetFormat): void {
    this.#format = format;
    this.#onChange();
  }

  async #copyCode(code: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(code);
      this.#lastCopiedCode = code;
      this.#onChange();
    } catch {
      // The Clipboard API requires a secure context.
      getSelection()?.selectAllChildren(queryElement('#snippet'));
      this.#editor.showNotice('The snippet is selected. Copy it from there.');
    }
  }
}
