import * as v from 'valibot';

/** A safetensors file: its tensors by name, and the JSON that training stored with them. */
export interface Tensors {
  has(name: string): boolean;
  floats(name: string): Float32Array;
  bytes(name: string): Int8Array;
  integers(name: string): Int32Array;
  shapeOf(name: string): number[];
  metadata: unknown;
}

const HEADER_LENGTH_BYTES = 8;
const Entry = v.object({
  dtype: v.string(),
  shape: v.array(v.number()),
  data_offsets: v.tuple([v.number(), v.number()]),
});
const Header = v.pipe(
  v.string(),
  v.parseJson(),
  v.objectWithRest(
    { __metadata__: v.optional(v.object({ model: v.optional(v.pipe(v.string(), v.parseJson())) })) },
    Entry,
  ),
);

export function parseTensors(file: Uint8Array): Tensors {
  const dataAt = HEADER_LENGTH_BYTES + new DataView(file.buffer, file.byteOffset).getUint32(0, true);
  const header = v.parse(Header, new TextDecoder().decode(file.subarray(HEADER_LENGTH_BYTES, dataAt)));

  function entryOf(name: string, type?: string): v.InferOutput<typeof Entry> {
    const entry = header[name];
    if (!entry || (type && entry.dtype !== type)) throw new Error(`The weights have no ${type} tensor named ${name}.`);
    return entry;
  }
  /** The data is copied, since a typed array must start at a multiple of its element's size. */
  function dataOf(name: string, type: string): ArrayBuffer {
    const [start, end] = entryOf(name, type).data_offsets;
    return new Uint8Array(file.subarray(dataAt + start, dataAt + end)).buffer;
  }

  return {
    has: (name) => name in header,
    floats: (name) => new Float32Array(dataOf(name, 'F32')),
    bytes: (name) => new Int8Array(dataOf(name, 'I8')),
    integers: (name) => new Int32Array(dataOf(name, 'I32')),
    shapeOf: (name) => entryOf(name).shape,
    metadata: header.__metadata__?.model,
  };
}
