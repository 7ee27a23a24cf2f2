// ONNX Runtime through its C functions. They answer at once, as Python needs; its JavaScript gives promises.

/**
 * @typedef {{session: number, names: number, outputs: number, metadata: Map<string, string>}} Model
 * @typedef {(floats: Float32Array, shape: number[]) => void} Taker copies an output, which is then freed
 */

const [FLOAT, ON_THE_CPU, ERRORS_ONLY, ALL_OPTIMISATIONS] = [1, 1, 3, 99];
const METADATA_FIELD = 14;

/** A protocol buffer's fields that have a length. Those of a model have no others but numbers. @param {Uint8Array} bytes */
function* fieldsOf(bytes) {
  let at = 0;
  function number() {
    let value = 0;
    for (let scale = 1, byte = 128; byte > 127; scale *= 128) {
      byte = bytes[at++] ?? 0;
      value += (byte & 127) * scale;
    }
    return value;
  }
  while (at < bytes.length) {
    const [key, size] = [number(), number()];
    if (key % 8 !== 2) continue;
    yield { field: key >> 3, content: bytes.subarray(at, at + size) };
    at += size;
  }
}

/** @param {Uint8Array} model */
export function metadataOf(model) {
  const metadata = new Map();
  for (const { field, content } of fieldsOf(model)) {
    if (field !== METADATA_FIELD) continue;
    const [key, value] = [...fieldsOf(content)].map((one) => new TextDecoder().decode(one.content));
    metadata.set(key, value);
  }
  return metadata;
}

export class Models {
  /** @param {any} runtime */
  constructor(runtime) {
    this.runtime = runtime;
    this.scratch = runtime._malloc(16);
    this.#check(runtime._OrtInit(1, ERRORS_ONLY));
  }

  /** @param {number} address @param {number} index @returns {number} */
  #word = (address, index = 0) => this.runtime.getValue(address + 4 * index, "*");

  /** @param {unknown} failed */
  #check(failed) {
    if (!failed) return;
    this.runtime._OrtGetLastError(this.scratch, this.scratch + 4);
    throw new Error(this.runtime.UTF8ToString(this.#word(this.scratch, 1)));
  }

  /** @param {ArrayBufferView} view @returns {number} */
  #copied({ buffer, byteOffset, byteLength }) {
    const address = this.runtime._malloc(byteLength);
    if (!address) throw new RangeError("the models have no memory left");
    this.runtime.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  /** @param {Uint8Array} bytes @param {boolean} keepsMemory @returns {Model} */
  open(bytes, keepsMemory) {
    const { runtime, scratch } = this;
    const settings = [ALL_OPTIMISATIONS, keepsMemory, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0];
    const [options, data] = [runtime._OrtCreateSessionOptions(...settings), this.#copied(bytes)];
    const session = runtime._OrtCreateSession(data, bytes.length, options);
    runtime._free(data);
    runtime._OrtReleaseSessionOptions(options);
    this.#check(!session || runtime._OrtGetInputOutputCount(session, scratch, scratch + 4));
    const outputs = this.#word(scratch, 1);
    const names = Uint32Array.from({ length: 1 + outputs }, (_, index) => {
      this.#check(runtime._OrtGetInputOutputMetadata(session, index, scratch, scratch + 4));
      return this.#word(scratch);
    });
    return { session, names: this.#copied(names), outputs, metadata: metadataOf(bytes) };
  }

  /** @param {number} tensor @param {Taker} take */
  #handOver(tensor, take) {
    const { runtime, scratch } = this;
    this.#check(runtime._OrtGetTensorData(tensor, scratch, scratch + 4, scratch + 8, scratch + 12));
    const [data, sizes] = [this.#word(scratch, 1), this.#word(scratch, 2)];
    const shape = Array.from({ length: this.#word(scratch, 3) }, (_, index) => this.#word(sizes, index));
    const count = shape.reduce((product, size) => product * size, 1);
    take(new Float32Array(runtime.HEAPU8.buffer, data, count), shape);
    runtime._OrtFree(sizes);
    runtime._OrtReleaseTensor(tensor);
  }

  /** @param {Model} model @param {Float32Array} floats @param {number[]} shape @param {Taker} take */
  run({ session, names, outputs }, floats, shape, take) {
    const { runtime } = this;
    const [data, sizes] = [this.#copied(floats), this.#copied(Uint32Array.from(shape))];
    const input = runtime._OrtCreateTensor(FLOAT, data, floats.byteLength, sizes, shape.length, ON_THE_CPU);
    const tensors = this.#copied(Uint32Array.of(input, ...Array(outputs).fill(0)));
    this.#check(!input || runtime._OrtRun(session, names, tensors, 1, names + 4, outputs, tensors + 4, 0));
    for (let index = 1; index <= outputs; index++) this.#handOver(this.#word(tensors, index), take);
    runtime._OrtReleaseTensor(input);
    for (const address of [data, sizes, tensors]) runtime._free(address);
  }
}
