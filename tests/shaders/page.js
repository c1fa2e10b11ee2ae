// What runs in the browser: two hosts of the shaders, in WebGL 2.

function makeProgram(vertexSource, fragmentSource, outputs = []) {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl?.getExtension("EXT_color_buffer_float")) throw new Error("no float render targets");
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertexSource],
    [gl.FRAGMENT_SHADER, fragmentSource],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.transformFeedbackVaryings(program, outputs, gl.INTERLEAVED_ATTRIBS);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  return { gl, program };
}

function finish(gl, result) {
  const error = gl.getError();
  if (error) throw new Error(`WebGL error ${error}`);
  gl.getExtension("WEBGL_lose_context").loseContext();
  return result;
}

function makeTexture(gl, unit, target = gl.TEXTURE_2D) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(target, texture);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

async function uploadImage(gl, { png, width, height, data }) {
  makeTexture(gl, 0);
  if (png) {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(png)]));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  } else {
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, data);
  }
}

async function runVertexShader({ source, attributes, image, draws }) {
  const { gl, program } = makeProgram(source, "#version 300 es\nvoid main() {}", [
    "o0",
    "o1",
    "o2",
  ]);
  attributes.forEach((values, location) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, values, gl.STATIC_DRAW);
    gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(location);
  });
  if (image) await uploadImage(gl, image);
  // Translated HLSL has them in a struct.
  const name = Array.from(
    { length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) },
    (_, i) => gl.getActiveUniform(program, i).name,
  ).find((name) => name.endsWith("u[0]"));
  const count = attributes[0].length / 4;
  const outputs = new Float32Array(12 * count);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, outputs, gl.STREAM_READ);
  gl.enable(gl.RASTERIZER_DISCARD);
  const results = draws.map((uniforms) => {
    if (name) gl.uniform4fv(gl.getUniformLocation(program, name), uniforms);
    gl.beginTransformFeedback(gl.POINTS);
    gl.drawArrays(gl.POINTS, 0, count);
    gl.endTransformFeedback();
    gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, outputs);
    return Array.from(outputs);
  });
  return finish(gl, results);
}

const COVERING_TRIANGLE = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;

// The texture units. The state takes 0 to 2.
const [PLACES, WEIGHTS] = [3, 4];

function makeTarget(gl, width, height, count) {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const textures = Array.from({ length: count }, (_, i) => {
    const texture = makeTexture(gl, 0);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, width, height);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + i, gl.TEXTURE_2D, texture, 0);
    return texture;
  });
  gl.drawBuffers(textures.map((_, i) => gl.COLOR_ATTACHMENT0 + i));
  return { framebuffer, textures };
}

/** Draws each update's passes, and returns its offset texture. Nothing read is drawn with. */
function runJiggle({ source, width, height, updates }) {
  const { gl, program } = makeProgram(COVERING_TRIANGLE, source);
  let [state, next, offsets] = [3, 3, 1].map((count) => makeTarget(gl, width, height, count));
  makeTexture(gl, PLACES);
  makeTexture(gl, WEIGHTS, gl.TEXTURE_2D_ARRAY);
  gl.uniform1iv(gl.getUniformLocation(program, "supple_state"), [0, 1, 2]);
  gl.uniform1i(gl.getUniformLocation(program, "supple_places"), PLACES);
  gl.uniform1i(gl.getUniformLocation(program, "supple_weights"), WEIGHTS);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
  gl.viewport(0, 0, width, height);

  function draw({ places, uniforms }, target) {
    gl.activeTexture(gl.TEXTURE0 + PLACES);
    if (places)
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGB32F,
        width,
        height,
        0,
        gl.RGB,
        gl.FLOAT,
        Float32Array.from(places),
      );
    state.textures.forEach((texture, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
    });
    gl.bufferData(gl.UNIFORM_BUFFER, Float32Array.from(uniforms), gl.STREAM_DRAW);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  const results = updates.map(({ weights, steps, show }) => {
    gl.activeTexture(gl.TEXTURE0 + WEIGHTS);
    if (weights)
      gl.texImage3D(
        gl.TEXTURE_2D_ARRAY,
        0,
        gl.RGBA32F,
        width,
        height,
        2,
        0,
        gl.RGBA,
        gl.FLOAT,
        Float32Array.from(weights),
      );
    for (const step of steps) {
      draw(step, next);
      [state, next] = [next, state];
    }
    draw(show, offsets);
    const pixels = new Float32Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, pixels);
    return Array.from(pixels);
  });
  return finish(gl, results);
}

const unpackFloats = (_, value) =>
  value?.floats
    ? new Float32Array(Uint8Array.from(atob(value.floats), (byte) => byte.charCodeAt(0)).buffer)
    : value;

// JSON would turn a NaN into null, which compares as 0.
const keepNaN = (_, value) =>
  typeof value === "number" && !Number.isFinite(value) ? "NaN" : value;

globalThis.call = async (name, text) =>
  JSON.stringify(
    await { runVertexShader, runJiggle }[name](JSON.parse(text, unpackFloats)),
    keepNaN,
  );
