// Counts what any WebGL program asks of the GPU. Each draw is run once more, into a float buffer,
// with shaders that have been given a switch to write their own counts in place of a color.
export const counts = { fragments: 0, reads: 0, bytes: 0 };

const READ = /\b(texture(?:2D|Lod|Grad)?|texelFetch)\s*\(/g;
const [WIDTH, HEIGHT] = [2048, 2048];

/** Turns each `texture(…)` into `(reads += 1., texture(…))`. */
function countingReads(source) {
  for (const { index, 0: call } of [...source.matchAll(READ)].reverse()) {
    let end = index + call.length;
    for (let depth = 1; depth; end++) depth += { '(': 1, ')': -1 }[source[end]] ?? 0;
    source = `${source.slice(0, index)}(zReads += 1., ${source.slice(index, end)})${source.slice(end)}`;
  }
  return source;
}

function instrument(source, isVertex) {
  const version = /^\s*#version.*\n/.exec(source)?.[0] ?? '';
  const body = countingReads(source.slice(version.length)).replace(
    /void\s+main\s*\(/,
    'void zMain(',
  );
  const varying = version ? (isVertex ? 'out' : 'in') : 'varying';
  const head = `${version}highp float zReads = 0.; ${varying} highp float zVertexReads;\n`;
  // Only points read textures in their vertex shaders, and each of those covers 9 fragments.
  if (isVertex) return `${head}${body}\nvoid main() { zMain(); zVertexReads = zReads / 9.; }`;
  const output = /\bout\s+vec4\s+(\w+)\s*;/.exec(body)?.[1] ?? 'gl_FragColor';
  return `${head}uniform bool zCounting;\n${body.replace(/\bdiscard\s*;/g, '{ if (zCounting) return; discard; }')}
    void main() { zMain(); if (zCounting) ${output} = vec4(1., zReads + zVertexReads, 0., 0.); }`;
}

const buffers = new WeakMap();

function createBuffer(gl) {
  for (const name of [
    'OES_texture_float',
    'WEBGL_color_buffer_float',
    'EXT_color_buffer_float',
    'EXT_float_blend',
  ])
    gl.getExtension(name);
  const [framebuffer, texture, bound] = [
    gl.createFramebuffer(),
    gl.createTexture(),
    gl.getParameter(gl.TEXTURE_BINDING_2D),
  ];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F ?? gl.RGBA, WIDTH, HEIGHT, 0, gl.RGBA, gl.FLOAT, null);
  gl.bindTexture(gl.TEXTURE_2D, bound);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  return framebuffer;
}

function countDraw(gl, draw) {
  const saved = [
    'FRAMEBUFFER_BINDING',
    'BLEND',
    'BLEND_SRC_RGB',
    'BLEND_DST_RGB',
    'BLEND_SRC_ALPHA',
    'BLEND_DST_ALPHA',
  ];
  const [framebuffer, blends, ...factors] = saved.map((name) => gl.getParameter(gl[name]));
  const [x, y, width, height] = gl.getParameter(gl.VIEWPORT);
  const counting = gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), 'zCounting');
  if (!buffers.has(gl)) buffers.set(gl, createBuffer(gl));
  gl.bindFramebuffer(gl.FRAMEBUFFER, buffers.get(gl));
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE);
  gl.uniform1i(counting, 1);
  draw();
  const sums = new Float32Array(4 * width * height);
  gl.readPixels(x, y, width, height, gl.RGBA, gl.FLOAT, sums);
  for (let i = 0; i < sums.length; i += 4) {
    counts.fragments += sums[i];
    counts.reads += sums[i + 1];
  }
  gl.uniform1i(counting, 0);
  gl.blendFuncSeparate(...factors);
  if (!blends) gl.disable(gl.BLEND);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
}

function textureBytes(gl, args, width, height) {
  const data = args.at(-1);
  if (!ArrayBuffer.isView(data)) return data ? 4 * data.width * data.height : 0;
  const channels = { [gl.RED]: 1, [gl.RG]: 2 }[args.at(-3)] ?? 4;
  return width * height * channels * data.BYTES_PER_ELEMENT;
}

const bufferBytes = (data, length = data.length) => (length ?? 0) * (data.BYTES_PER_ELEMENT ?? 0);

let isCounting = false;
export const setCounting = (value) => (isCounting = value);

export function install() {
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const before = (name, act) => {
      const original = prototype[name];
      prototype[name] = function (...args) {
        if (isCounting) act(this, args, () => original.apply(this, args));
        return original.apply(this, args);
      };
    };
    const { shaderSource } = prototype;
    prototype.shaderSource = function (shader, source) {
      const isVertex = this.getShaderParameter(shader, this.SHADER_TYPE) === this.VERTEX_SHADER;
      shaderSource.call(this, shader, instrument(source, isVertex));
    };
    for (const name of [
      'drawArrays',
      'drawElements',
      'drawArraysInstanced',
      'drawElementsInstanced',
    ]) {
      if (name in prototype) before(name, (gl, _, draw) => countDraw(gl, draw));
    }
    before('texImage2D', (gl, args) => (counts.bytes += textureBytes(gl, args, args[3], args[4])));
    before(
      'texSubImage2D',
      (gl, args) => (counts.bytes += textureBytes(gl, args, args[4], args[5])),
    );
    before('bufferData', (_, args) => (counts.bytes += bufferBytes(args[1], args[4])));
    before('bufferSubData', (_, args) => (counts.bytes += bufferBytes(args[2], args[4])));
  }
}
