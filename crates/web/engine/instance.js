/** Calls the engine's WebAssembly. This runs in a worker, and takes no notice of messages while it works. */

/**
 * @typedef {object} Order
 * @property {WebAssembly.Module} module
 * @property {string} request In JSON.
 * @property {number} megabytes What the engine may take. Only a worker's first order sets it.
 * @property {boolean} isWatched
 */
/**
 * An answer and a line of progress are JSON. After a failure the worker is of no more use.
 * @typedef {{ progress: string } | { answer: string, megabytes: number } | { failure: Failure }} Report
 * @typedef {{ kind: "memory" | "missing" | "bug", message: string }} Failure
 */

/** The kinds of `Output` in the crate `platform`. */
const [RESULT, PROGRESS] = [0, 1];

/** The modules that are loaded when the engine first needs them. Bundlers find files by this form. */
const PARTS = new Map([
  ["book", new URL("book.wasm", import.meta.url)],
  ["font", new URL("font.wasm", import.meta.url)],
  ["pictures", new URL("pictures.wasm", import.meta.url)],
]);

class Missing extends Error {}

/** A module whose one function takes bytes and gives bytes. */
class Instance {
  #exports;
  /** @type {Uint8Array} */
  #input = new Uint8Array();
  /** @type {Uint8Array} */
  #result = new Uint8Array();
  panic = "";

  /**
   * @param {WebAssembly.Module} module
   * @param {(name: string, input: Uint8Array) => Uint8Array} callPart
   * @param {(line: string) => void} onProgress
   */
  constructor(module, callPart, onProgress) {
    /** @type {Record<string, (...numbers: number[]) => number | void>} */
    const unriddle = {
      clock: () => performance.now() / 1000,
      random: Math.random,
      copy_input: (to) => {
        this.#bytes(to, this.#input.length).set(this.#input);
        this.#input = new Uint8Array();
      },
      output: (kind, start, length) => {
        const bytes = this.#bytes(start, length);
        if (kind === RESULT) {
          this.#result = bytes.slice();
        } else if (kind === PROGRESS) {
          onProgress(decoded(bytes));
        } else {
          this.panic = decoded(bytes);
        }
      },
      call_part: (name, nameLength, start, length) => {
        this.#input = callPart(decoded(this.#bytes(name, nameLength)), this.#bytes(start, length));
        return this.#input.length;
      },
    };
    const { exports } = new WebAssembly.Instance(module, { unriddle });
    this.#exports = /** @type {{ memory: WebAssembly.Memory, run: Function }} */ (exports);
  }

  get megabytes() {
    return this.#exports.memory.buffer.byteLength / 2 ** 20;
  }

  /**
   * @param {Uint8Array} input
   * @param {number[]} more
   */
  run(input, ...more) {
    this.#input = input;
    this.#exports.run(input.length, ...more);
    const result = this.#result;
    this.#result = new Uint8Array();
    return result;
  }

  /**
   * Addresses past 2 GB arrive as negative numbers.
   * @param {number} start
   * @param {number} length
   */
  #bytes(start, length) {
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length >>> 0);
  }
}

/** @param {Uint8Array} bytes */
function decoded(bytes) {
  return new TextDecoder().decode(bytes);
}

/**
 * The function that carries out a worker's orders.
 * @param {(file: URL) => BufferSource} read It must not return before it has the file, since the engine cannot wait.
 * @param {(report: Report) => void} report
 */
export function serve(read, report) {
  /** @type {Map<string, WebAssembly.Module>} */
  const parts = new Map();
  /** @type {Instance | undefined} */
  let engine;

  /** @param {WebAssembly.Module} module */
  const instance = (module) => new Instance(module, callPart, (progress) => report({ progress }));

  /**
   * A part keeps nothing, so each call has a new instance, whose memory goes with it.
   * @param {string} name
   * @param {Uint8Array} input
   * @returns {Uint8Array}
   */
  function callPart(name, input) {
    let module = parts.get(name);
    try {
      module ??= new WebAssembly.Module(read(/** @type {URL} */ (PARTS.get(name))));
    } catch (cause) {
      throw new Missing(`the file ${name}.wasm could not be loaded`, { cause });
    }
    parts.set(name, module);
    return instance(module).run(input);
  }

  return (/** @type {Order} */ { module, request, megabytes, isWatched }) => {
    try {
      engine ??= instance(module);
      const answer = engine.run(new TextEncoder().encode(request), megabytes, Number(isWatched));
      report({ answer: decoded(answer), megabytes: engine.megabytes });
    } catch (error) {
      report({ failure: failure(error, engine?.panic ?? "") });
    }
  };
}

/**
 * Rust traps without a panic when the browser refuses it memory.
 * @param {unknown} error
 * @param {string} panic
 * @returns {Failure}
 */
function failure(error, panic) {
  const message = panic || (error instanceof Error ? error.message : String(error));
  if (error instanceof Missing) {
    return { kind: "missing", message };
  }
  const isFull = /^unreachable|capacity overflow|out of memory|allocat|string longer/i.test(
    message,
  );
  return { kind: isFull ? "memory" : "bug", message };
}
