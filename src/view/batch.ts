import { type ProgramSource, ROW } from './shaders.ts';

/** The two triangles of a quad, by its corners. */
const QUAD = [0, 1, 2, 2, 1, 3];

/**
 * One program and its items, which are drawn as quads in a single call. An item is some floats and a colour, which the
 * vertex shader reads from two textures. An instance is a whole row of them: WebGL2 in software pays for each instance
 * as for a draw call, which with one quad an instance is nearly all of a frame's time.
 */
export class Batch {
  /** They are replaced by `reserve`. Colours are 0xRRGGBB. */
  floats = new Float32Array(0);
  colors = new Uint32Array(0);
  /** Entries of `floats` per item. */
  readonly stride: number;

  private readonly gl: WebGL2RenderingContext;
  private readonly vectors: number;
  private readonly program: WebGLProgram;
  private readonly indexes: WebGLBuffer;
  private readonly textures: { floats: WebGLTexture; colors: WebGLTexture };
  private readonly uniforms: Record<'pixelToClip' | 'halfLine' | 'count', WebGLUniformLocation | null>;

  constructor(gl: WebGL2RenderingContext, source: ProgramSource) {
    this.gl = gl;
    this.vectors = source.vectors;
    this.stride = 4 * source.vectors;
    this.program = link(gl, source);
    const uniform = (name: string): WebGLUniformLocation | null => gl.getUniformLocation(this.program, name);
    this.uniforms = { pixelToClip: uniform('pixelToClip'), halfLine: uniform('halfLine'), count: uniform('count') };
    gl.useProgram(this.program);
    gl.uniform1i(uniform('floats'), 0);
    gl.uniform1i(uniform('colors'), 1);
    this.textures = { floats: createTable(gl), colors: createTable(gl) };
    this.indexes = gl.createBuffer();
    const corners = Uint16Array.from({ length: 6 * ROW }, (_, at: number) => 4 * Math.floor(at / 6) + QUAD[at % 6]);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indexes);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, corners, gl.STATIC_DRAW);
  }

  reserve(items: number): void {
    if (this.colors.length >= items) return;
    const { gl, textures } = this;
    const rows = Math.ceil((1.25 * items) / ROW);
    this.floats = new Float32Array(rows * ROW * this.stride);
    this.colors = new Uint32Array(rows * ROW);
    gl.bindTexture(gl.TEXTURE_2D, textures.floats);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, ROW * this.vectors, rows, 0, gl.RGBA, gl.FLOAT, this.floats);
    gl.bindTexture(gl.TEXTURE_2D, textures.colors);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32UI, ROW, rows, 0, gl.RED_INTEGER, gl.UNSIGNED_INT, this.colors);
  }

  /** `up` is the sign of the world's y on screen, and `lineWidth` is in device pixels. */
  draw(items: number, up: number, lineWidth: number): void {
    if (items === 0) return;
    const { gl, textures, uniforms } = this;
    const [columns, rows] = [Math.min(items, ROW), Math.ceil(items / ROW)];
    gl.useProgram(this.program);
    gl.uniform2f(uniforms.pixelToClip, 2 / gl.canvas.width, (2 * up) / gl.canvas.height);
    gl.uniform1f(uniforms.halfLine, lineWidth / 2);
    gl.uniform1i(uniforms.count, items);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, textures.floats);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, columns * this.vectors, rows, gl.RGBA, gl.FLOAT, this.floats);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, textures.colors);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, columns, rows, gl.RED_INTEGER, gl.UNSIGNED_INT, this.colors);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indexes);
    gl.drawElementsInstanced(gl.TRIANGLES, 6 * columns, gl.UNSIGNED_SHORT, 0, rows);
  }

  dispose(): void {
    this.gl.deleteProgram(this.program);
    this.gl.deleteBuffer(this.indexes);
    this.gl.deleteTexture(this.textures.floats);
    this.gl.deleteTexture(this.textures.colors);
  }
}

/** A texture of numbers, which cannot be read at all unless it is unfiltered. */
function createTable(gl: WebGL2RenderingContext): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

function link(gl: WebGL2RenderingContext, { vertex, fragment }: ProgramSource): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type);
    // Only a lost context gives none, and everything is built again when it returns.
    if (!shader) return program;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`WebGL2 refused a shader: ${gl.getProgramInfoLog(program)}`);
  }
  return program;
}
