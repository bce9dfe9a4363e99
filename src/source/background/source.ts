import { isRendered, toLocalPoint, type ClientPoint, type Point } from '../../dom/box.js';
import { splitValue } from '../../dom/css.js';
import { measureInProbe } from '../../dom/probe.js';
import { overrideStyles, type Cleanup } from '../../dom/style-override.js';
import { getStyle, type Pseudo, type StyledNode } from '../../dom/tree.js';
import { warn } from '../../warn.js';
import { selectCandidate } from './image-set.js';
import { isTransparent, layOutBackground } from './layout.js';
import { parseGradient } from './gradient.js';
import { ImageFile } from '../image-file.js';
import { isSvg } from '../load.js';
import { hideBox } from '../replaced.js';
import { invertPseudoTransform } from './pseudo-box.js';
import {
  UnsupportedStyleError,
  type Bitmap,
  type SourceLayout,
  type Paint,
  type Snapshot,
  type Source,
  type SourceStatus,
} from '../source.js';

/** One layer of `background-image`. */
interface LayerEntry {
  readonly value: string;
  readonly file?: ImageFile;
  readonly density?: number;
  gradient?: Paint['gradient'];
  isSizeless?: boolean;
}

type BitmapGetter = (file: ImageFile) => Bitmap | undefined;

/** The original `background-clip` of each element on which `hide` has overridden it. */
const originalClips = new WeakMap<Element, string>();

/** The CSS background of an element or a pseudo-element, with all of its layers. */
export class BackgroundSource implements Source {
  readonly element: HTMLElement;
  readonly pseudo: Pseudo | undefined;
  readonly kind: 'background' | 'page';
  readonly isLive = false;
  readonly isCopyExact = true;
  identity = '';

  readonly #style: CSSStyleDeclaration;
  readonly #onChange: () => void;
  #entries: LayerEntry[] = [];
  /** The pixel ratio and `background-image` that `#entries` was parsed for. */
  #key = '';
  #hasWarned = false;

  constructor(node: StyledNode, onChange: () => void) {
    const isPage = isPageBackground(node);
    this.element = isPage ? node.element.ownerDocument.documentElement : node.element;
    this.pseudo = node.pseudo;
    this.kind = isPage ? 'page' : 'background';
    this.#style = getStyle(node);
    this.#onChange = onChange;
  }

  get status(): SourceStatus {
    const statuses = this.#files.map((file) => file.status);
    if (!this.#key || statuses.includes('loading')) return 'loading';
    // The page still paints the layers that have loaded.
    return statuses.length && !statuses.includes('ready') ? 'error' : 'ready';
  }

  get url(): string {
    return this.#files.at(-1)?.url ?? '';
  }

  get isDecoded(): boolean {
    return this.#files.every(({ isDecoded }) => isDecoded);
  }

  decode(): void {
    for (const file of this.#files) file.getFirstFrame();
  }

  get #files(): ImageFile[] {
    return this.#entries.flatMap(({ file }) => file ?? []);
  }

  refresh(): void {
    const { backgroundImage } = this.#style;
    const key = devicePixelRatio + backgroundImage;
    // Like browsers, this does not fetch the background of an element that is not rendered.
    if (key === this.#key || !isRendered(this.element)) return;
    const unused = new Set(this.#files);
    this.#key = key;
    this.identity = backgroundImage;
    this.#entries = splitValue(backgroundImage, ',').map((value) => {
      const candidate = selectCandidate(value);
      if (!candidate) return { value };
      const file =
        this.#files.find(({ url }) => url === candidate.url) ??
        ImageFile.load(candidate.url, this.#onChange);
      unused.delete(file);
      return { value, file, density: candidate.density };
    });
    for (const file of unused) file.dispose();
  }

  measure(mask?: Bitmap, snapshot?: Snapshot): SourceLayout | undefined {
    const paints = snapshot ?? this.#getPaints((file) => file.getBitmap());
    if (!paints) return undefined;
    const clips = (!this.pseudo && originalClips.get(this.element)) || this.#style.backgroundClip;
    return this.#catchUnsupportedStyle(() =>
      layOutBackground(this, this.#style, paints, clips, mask),
    );
  }

  takeSnapshot(): Snapshot | undefined {
    return this.#getPaints((file) => file.getFirstFrame());
  }

  #getPaints(getBitmap: BitmapGetter): Snapshot | undefined {
    if (this.status !== 'ready') return undefined;
    const toPaint = (entry: LayerEntry): Paint => createPaint(entry, getBitmap);
    return this.#catchUnsupportedStyle(() => this.#entries.map(toPaint));
  }

  #catchUnsupportedStyle<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof UnsupportedStyleError)) throw error;
      if (!this.#hasWarned)
        warn(
          `A background with ${error.message.slice(0, 120)} is not supported, so no water is drawn.`,
        );
      this.#hasWarned = true;
      return undefined;
    }
  }

  toLocalPoint(client: ClientPoint): Point {
    const point = toLocalPoint(this.element, client);
    return this.pseudo ? invertPseudoTransform(this.element, this.pseudo, point) : point;
  }

  pollFrame(): boolean {
    for (const file of this.#files) file.play();
    return false;
  }

  hide(): Cleanup {
    if (this.pseudo) return hideBox(this);
    // Unlike `background: none`, this keeps the layers readable and starts no transition.
    originalClips.set(this.element, this.#style.backgroundClip);
    const cleanup = overrideStyles(this, ['background-clip: text']);
    return () => {
      cleanup();
      originalClips.delete(this.element);
    };
  }

  clearCache(): void {
    for (const file of this.#files) file.invalidate();
  }

  dispose(): void {
    for (const file of this.#files) file.dispose();
  }
}

/** The root's background covers the page, and so does the body's if the root has none. */
function isPageBackground({ element, pseudo }: StyledNode): boolean {
  const { documentElement: root, body } = element.ownerDocument;
  if (pseudo || element !== body) return !pseudo && element === root;
  const { backgroundImage, backgroundColor } = getComputedStyle(root);
  return backgroundImage === 'none' && isTransparent(backgroundColor);
}

function createPaint(entry: LayerEntry, getBitmap: BitmapGetter): Paint {
  const { value, file, density = 1 } = entry;
  if (!file) return value === 'none' ? {} : { gradient: (entry.gradient ??= parseGradient(value)) };
  const bitmap = getBitmap(file);
  if (!bitmap) return {};
  const { width, height } = bitmap.size;
  return {
    bitmap,
    naturalSize: { width: width / density, height: height / density },
    isSvg: isSvg(file.url),
    isSizeless:
      isSvg(file.url) &&
      (entry.isSizeless ??= lacksIntrinsicSize(bitmap.image as HTMLImageElement)),
  };
}

/** Browsers report a default natural size for an image without one, so this tests its layout. */
const lacksIntrinsicSize = (image: HTMLImageElement): boolean =>
  measureInProbe('width:9999px', (box) => {
    box.attachShadow({ mode: 'open' }).append(image);
    return image.offsetWidth === box.offsetWidth;
  });
