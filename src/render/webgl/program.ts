import { PASSES, PRELUDE, SAMPLERS, type Pass, type Sampler } from './shaders.js';

/** Uniform values by GLSL name. An omitted scalar is 0. */
export type Uniforms = Record<string, number | number[] | Float32Array | undefined>;

type Setter = (uniforms: Uniforms) => void;

export class ShaderError extends Error {}

/** The shader program of one pass. It compiles in the background until `finishCompiling`. */
export class Program {
  readonly #gl: WebGL2RenderingContext;
  readonly #pass: Pass;
  readonly #program: WebGLProgram;
  #setters?: Setter[];

  constructor(gl: WebGL2RenderingContext, pass: Pass) {
    this.#gl = gl;
    this.#pass = pass;
    this.#program = gl.createProgram();
    PASSES[pass]().forEach((source, index) => {
      const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, PRELUDE + source);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
    });
    gl.linkProgram(this.#program);
  }

  get isReady(): boolean {
    return !!this.#setters;
  }

  isCompiled({ COMPLETION_STATUS_KHR }: KHR_parallel_shader_compile): boolean {
    return this.#gl.getProgramParameter(this.#program, COMPLETION_STATUS_KHR) !== false;
  }

  /** Blocks until linking completes. Throws a `ShaderError` if the driver rejected a shader. */
  finishCompiling(): void {
    this.#gl.useProgram(this.#program);
    this.#setters ??= this.#findUniforms();
  }

  use(uniforms: Uniforms): void {
    this.finishCompiling();
    for (const set of this.#setters!) set(uniforms);
  }

  /** Assigns each sampler its texture unit, and returns a setter for every other active uniform. */
  #findUniforms(): Setter[] {
    const gl = this.#gl;
    const program = this.#program;
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      const logs = gl.getAttachedShaders(program)!.map((shader) => gl.getShaderInfoLog(shader));
      const reason = [...logs, gl.getProgramInfoLog(program)].join(' ').trim();
      throw new ShaderError(`The driver rejected the "${this.#pass}" shader: ${reason}`);
    }
    const setters: Setter[] = [];
    for (let i = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number; i--;) {
      const { name: fullName, type } = gl.getActiveUniform(program, i)!;
      const name = fullName.replace('[0]', '');
      const location = gl.getUniformLocation(program, name);
      if (type === gl.SAMPLER_2D) gl.uniform1i(location, SAMPLERS.indexOf(name as Sampler));
      else setters.push(createUniformSetter(gl, name, type, location));
    }
    return setters;
  }
}

/**
 * Skips unchanged values: most are constant between frames, and a GL call costs far more than a
 * comparison.
 */
function createUniformSetter(
  gl: WebGL2RenderingContext,
  name: string,
  type: number,
  location: WebGLUniformLocation | null,
): Setter {
  if (type === gl.FLOAT) {
    let previous = 0;
    return (uniforms) => {
      const value = (uniforms[name] ?? 0) as number;
      if (value !== previous) gl.uniform1f(location, (previous = value));
    };
  }
  const method = type === gl.FLOAT_VEC2 ? 'uniform2fv' : 'uniform4fv';
  let previous: number[] = [];
  return (uniforms) => {
    const values = uniforms[name] as number[] | undefined;
    if (values?.some((value, index) => value !== previous[index]))
      gl[method](location, (previous = [...values]));
  };
}
