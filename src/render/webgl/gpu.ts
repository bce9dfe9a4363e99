import { RING_STRIDE } from '../../kernel/field.js';
import { LagProbe } from './lag-probe.js';
import { Program, type Uniforms } from './program.js';
import { SAMPLERS, type Pass, type Sampler } from './shaders.js';

/** The size of a render target is rounded up to a multiple of this. */
const SIZE_STEP_TEXELS = 32;
const COMPILE_POLL_MS = 4;
/** The time allowed for compiling in Firefox, which lacks `KHR_parallel_shader_compile`. */
const UNOBSERVED_COMPILE_MS = 50;
const SOFTWARE_RENDERER_PATTERN = /swiftshader|llvmpipe|softpipe|software|basic render/i;
const FLOAT32_EXTENSIONS = ['EXT_float_blend', 'OES_texture_float_linear'];
const LINEAR_SAMPLERS: Sampler[] = ['nodes', 'image', 'windSlopes', 'caustics'];

/** A framebuffer and the size of its texture, which only grows until `releaseTextures`. */
interface RenderTarget {
  readonly framebuffer: WebGLFramebuffer;
  width: number;
  height: number;
}

/** A WebGL2 context with its programs, and one texture for each sampler. It serves one element at a time. */
export class Gpu {
  readonly lagProbe: LagProbe;
  /** The maximum width or height of a view: the texture size limit minus the grid's border. */
  readonly maxSide: number;
  /** Whether the CPU renderer would be faster. */
  readonly isSoftware: boolean;
  /** The internal formats of one-channel and four-channel float textures. */
  readonly redFormat: number;
  readonly #rgbaFormat: number;

  readonly #programs = new Map<Pass, Program>();
  readonly #textures: WebGLTexture[];
  readonly #renderTargets: Partial<Record<Sampler, RenderTarget>> = {};

  /** Returns undefined without WebGL2, or if it cannot render to half-float textures. */
  static create(): Gpu | undefined {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = 1;
    const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
    const floatExtension =
      gl?.getExtension('EXT_color_buffer_float') ?? gl?.getExtension('EXT_color_buffer_half_float');
    return gl && floatExtension ? new Gpu(canvas, gl) : undefined;
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    readonly gl: WebGL2RenderingContext,
  ) {
    this.lagProbe = new LagProbe(gl);
    this.isSoftware = SOFTWARE_RENDERER_PATTERN.test(getRendererName(gl));
    this.maxSide = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number) - 3;

    // Half floats are precise enough, but much slower without hardware conversion.
    const usesFloat32 =
      this.isSoftware && FLOAT32_EXTENSIONS.every((name) => gl.getExtension(name));
    this.redFormat = usesFloat32 ? gl.R32F : gl.R16F;
    this.#rgbaFormat = usesFloat32 ? gl.RGBA32F : gl.RGBA16F;

    gl.blendFunc(gl.ONE, gl.ONE);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (const location of [0, 1]) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 4 * RING_STRIDE, 16 * location);
      gl.vertexAttribDivisor(location, 1);
    }
    this.#textures = SAMPLERS.map((sampler) => this.#createTexture(sampler));
    this.releaseTextures();
  }

  /** Compiles `passes` without blocking. Rejects with a `ShaderError` if the driver rejects one. */
  async compile(passes: Pass[]): Promise<void> {
    const programs = passes.map((pass) => this.#getProgram(pass)).filter(({ isReady }) => !isReady);
    if (!programs.length) return;
    const extension = this.gl.getExtension('KHR_parallel_shader_compile');
    const delayMs = extension ? COMPILE_POLL_MS : UNOBSERVED_COMPILE_MS;
    do await new Promise((resolve) => setTimeout(resolve, delayMs));
    while (extension && !programs.every((program) => program.isCompiled(extension)));
    for (const program of programs) program.finishCompiling();
  }

  useProgram(pass: Pass, uniforms: Uniforms): void {
    this.#getProgram(pass).use(uniforms);
  }

  /** Activates the texture unit of `sampler`. */
  selectTexture(sampler: Sampler): void {
    this.gl.activeTexture(this.gl.TEXTURE0 + SAMPLERS.indexOf(sampler));
  }

  upload(
    sampler: Sampler,
    internalFormat: number,
    format: number,
    width: number,
    height: number,
    data: Float32Array | null,
  ): void {
    const { gl } = this;
    this.selectTexture(sampler);
    gl.texImage2D(gl.TEXTURE_2D, 0, internalFormat, width, height, 0, format, gl.FLOAT, data);
  }

  uploadImage(image: TexImageSource): void {
    const { gl } = this;
    this.selectTexture('image');
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }

  /** Directs later draw calls to a `width` by `height` region of the texture of `sampler`. */
  drawInto(sampler: Sampler, width: number, height: number): void {
    const { gl } = this;
    this.#renderTargets[sampler] ??= { framebuffer: gl.createFramebuffer(), width: 0, height: 0 };
    const target = this.#renderTargets[sampler];
    gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
    gl.viewport(0, 0, width, height);
    if (width <= target.width && height <= target.height) return;
    target.width = Math.max(this.#roundUpSize(width), target.width);
    target.height = Math.max(this.#roundUpSize(height), target.height);
    const [internalFormat, format] =
      sampler === 'caustics' ? [this.redFormat, gl.RED] : [this.#rgbaFormat, gl.RGBA];
    this.upload(sampler, internalFormat, format, target.width, target.height, null);
    const texture = this.#textures[SAMPLERS.indexOf(sampler)];
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    // Firefox warns when it has to clear a new texture itself.
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  drawIntoCanvas(): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
  }

  /** Shrinks each texture to one texel. Firefox warns about an empty texture, even an unused one. */
  releaseTextures(): void {
    const { gl } = this;
    for (const sampler of SAMPLERS)
      this.upload(sampler, gl.R16F, gl.RED, 1, 1, new Float32Array(1));
    for (const target of Object.values(this.#renderTargets)) target.width = target.height = 0;
    this.lagProbe.reset();
  }

  #createTexture(sampler: Sampler): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    const filter = LINEAR_SAMPLERS.includes(sampler) ? gl.LINEAR : gl.NEAREST;
    const wrap = sampler === 'windSlopes' ? gl.REPEAT : gl.CLAMP_TO_EDGE;
    this.selectTexture(sampler);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }

  #getProgram(pass: Pass): Program {
    if (!this.#programs.has(pass)) this.#programs.set(pass, new Program(this.gl, pass));
    return this.#programs.get(pass)!;
  }

  #roundUpSize(length: number): number {
    return Math.min(Math.ceil(length / SIZE_STEP_TEXELS) * SIZE_STEP_TEXELS, this.maxSide + 3);
  }
}

/** Chromium and WebKit expose the GPU's name only through an extension that Firefox warns about. */
function getRendererName(gl: WebGL2RenderingContext): string {
  const name = gl.getParameter(gl.RENDERER) as string;
  const info = name === 'WebKit WebGL' && gl.getExtension('WEBGL_debug_renderer_info');
  return info ? (gl.getParameter(info.UNMASKED_RENDERER_WEBGL) as string) : name;
}
