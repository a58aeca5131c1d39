// Unpacks the data that the page carries.

const blobs = document.querySelectorAll('script[type="application/octet-stream"]');

/** @param {BlobNumber} number */
export async function unpack(number) {
  const text = atob(blobs[number].textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  const [bytes] = await Promise.all([
    new Response(stream.readable).arrayBuffer(),
    writer.write(packed),
    writer.close(),
  ]);
  return new Uint8Array(bytes);
}

/** @returns {Promise<Manifest>} */
export async function readManifest() {
  return JSON.parse(new TextDecoder().decode(await unpack(blobs.length - 1)));
}

/** Reads zigzag varints. */
export class Numbers {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at >= this.bytes.length;
  }

  next() {
    let byte = this.bytes[this.at++];
    if (byte < 128) return (byte >> 1) ^ -(byte & 1);
    // Bit operators would cut a large number to 32 bits.
    let zigzag = byte - 128;
    for (let weight = 128; byte >= 128; weight *= 128) {
      byte = this.bytes[this.at++];
      zigzag += (byte & 127) * weight;
    }
    return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
  }
}

/**
 * Keeps the results of the latest few loads, for code that draws and so cannot wait.
 * @template T
 */
export class Cache {
  /** @type {Map<number, T | undefined>} */
  #entries = new Map();

  /**
   * @param {number} capacity
   * @param {(key: number) => Promise<T>} load
   * @param {() => void} onLoad
   */
  constructor(capacity, load, onLoad) {
    this.capacity = capacity;
    this.load = load;
    this.onLoad = onLoad;
  }

  /**
   * The value if it is ready. If not, it is loaded, and `onLoad` says when to ask again.
   * @param {number} key
   */
  get(key) {
    const entries = this.#entries;
    const value = entries.get(key);
    if (!entries.delete(key)) {
      this.load(key).then((loaded) => {
        if (entries.has(key)) entries.set(key, loaded);
        this.onLoad();
      });
    }
    entries.set(key, value);
    if (entries.size > this.capacity) entries.delete([...entries.keys()][0]);
    return value;
  }
}
