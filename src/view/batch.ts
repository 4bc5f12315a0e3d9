import type { ProgramSource } from './shaders.ts';

/** One program and its instances, which are drawn in a single call. An instance is some floats, then a colour. */
export class Batch {
  /** Two views of the same instances. They are replaced by `reserve`. */
  floats = new Float32Array(0);
  words = new Uint32Array(0);
  /** Entries of `floats` per instance. */
  readonly stride: number;

  private readonly gl: WebGL2RenderingContext;
  private readonly program: WebGLProgram;
  private readonly buffer: WebGLBuffer;
  private readonly attributes: WebGLVertexArrayObject;
  private readonly pixelToClip: WebGLUniformLocation | null;
  private readonly halfLine: WebGLUniformLocation | null;

  constructor(gl: WebGL2RenderingContext, source: ProgramSource) {
    this.gl = gl;
    this.stride = 4 * source.vectors + 1;
    this.program = link(gl, source);
    this.pixelToClip = gl.getUniformLocation(this.program, 'pixelToClip');
    this.halfLine = gl.getUniformLocation(this.program, 'halfLine');
    this.buffer = gl.createBuffer();
    this.attributes = gl.createVertexArray();
    gl.bindVertexArray(this.attributes);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    for (let location = 0; location <= source.vectors; location++) {
      const isColor = location === source.vectors;
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(
        location,
        4,
        isColor ? gl.UNSIGNED_BYTE : gl.FLOAT,
        isColor,
        4 * this.stride,
        16 * location,
      );
      gl.vertexAttribDivisor(location, 1);
    }
  }

  reserve(instances: number): void {
    if (this.floats.length >= instances * this.stride) return;
    this.floats = new Float32Array(2 * instances * this.stride);
    this.words = new Uint32Array(this.floats.buffer);
  }

  /** `up` is the sign of the world's y on screen, and `lineWidth` is in device pixels. */
  draw(instances: number, up: number, lineWidth: number): void {
    if (instances === 0) return;
    const { gl } = this;
    gl.useProgram(this.program);
    gl.uniform2f(this.pixelToClip, 2 / gl.canvas.width, (2 * up) / gl.canvas.height);
    gl.uniform1f(this.halfLine, lineWidth / 2);
    gl.bindVertexArray(this.attributes);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, this.floats, gl.STREAM_DRAW, 0, instances * this.stride);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, instances);
  }

  dispose(): void {
    this.gl.deleteProgram(this.program);
    this.gl.deleteBuffer(this.buffer);
    this.gl.deleteVertexArray(this.attributes);
  }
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
