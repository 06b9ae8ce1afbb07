import { createRequire } from 'node:module';
import type { onnx as Onnx } from '../../../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx';

// The package ships ONNX's protobuf classes, but does not list them among its exports.
const { onnx }: { onnx: typeof Onnx } = createRequire(import.meta.url)(
  '../../../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js',
);
const { DataType } = onnx.TensorProto;
const { AttributeType } = onnx.AttributeProto;

const IR_VERSION = 8;
/** A larger constant goes to a file of its own, since the runtime makes two more copies of what is in the graph's. */
const MAX_INLINE_BYTES = 4096;
const WEIGHTS_FILE = 'weights.bin';
const OPSETS = [
  { domain: '', version: 17 },
  { domain: 'com.microsoft', version: 1 },
];

type ElementType = keyof typeof DataType;
/** A name stands for a length that is known only at run time. */
type Shape = (number | string)[];
type Attributes = Record<string, { int: number } | { ints: number[] } | { float: number }>;

/** Collects an ONNX graph. Each method returns the name by which later nodes refer to its value. */
export class GraphBuilder {
  readonly #inputs: Onnx.IValueInfoProto[] = [];
  readonly #constants: Onnx.ITensorProto[] = [];
  readonly #nodes: Onnx.INodeProto[] = [];
  readonly #weights: Uint8Array[] = [];

  input(name: string, type: ElementType, shape: Shape): string {
    this.#inputs.push(valueInfo(name, type, shape));
    return name;
  }

  constant(values: Float32Array | Int8Array | BigInt64Array, dims = [values.length]): string {
    const name = `constant${this.#constants.length}`;
    const type = values instanceof Float32Array ? 'FLOAT' : values instanceof Int8Array ? 'INT8' : 'INT64';
    const rawData = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const data = rawData.length > MAX_INLINE_BYTES ? this.#storeOutside(rawData) : { rawData };
    this.#constants.push({ name, dims, dataType: DataType[type], ...data });
    return name;
  }

  /** An operator outside the standard set is named with its domain, as in `com.microsoft:Gelu`. */
  node(operator: string, inputs: string[], attributes: Attributes = {}): string {
    const output = `value${this.#nodes.length}`;
    this.#add(operator, inputs, [output], attributes);
    return output;
  }

  /** Cuts the last axis into equal parts. */
  split(input: string, parts: number): string[] {
    const outputs = Array.from({ length: parts }, (_, part) => `${input}.${part}`);
    this.#add('Split', [input], outputs, { axis: { int: -1 } });
    return outputs;
  }

  /** The files of a model whose one output is this value, under this name. */
  encode(value: string, name: string, shape: Shape): Record<string, Uint8Array> {
    const graph = {
      name: 'encoder',
      input: this.#inputs,
      initializer: this.#constants,
      node: [...this.#nodes, { opType: 'Identity', input: [value], output: [name] }],
      output: [valueInfo(name, 'FLOAT', shape)],
    };
    return {
      'model.onnx': onnx.ModelProto.encode({ irVersion: IR_VERSION, opsetImport: OPSETS, graph }).finish(),
      [WEIGHTS_FILE]: Buffer.concat(this.#weights),
    };
  }

  #storeOutside(bytes: Uint8Array): Onnx.ITensorProto {
    const offset = this.#weights.reduce((sum, { length }) => sum + length, 0);
    this.#weights.push(bytes);
    const place = Object.entries({ location: WEIGHTS_FILE, offset, length: bytes.length });
    return {
      dataLocation: onnx.TensorProto.DataLocation.EXTERNAL,
      externalData: place.map(([key, value]) => ({ key, value: String(value) })),
    };
  }

  #add(operator: string, input: string[], output: string[], attributes: Attributes): void {
    const [opType, domain] = operator.split(':').reverse();
    const attribute = Object.entries(attributes).map(([name, value]) => {
      if ('int' in value) return { name, type: AttributeType.INT, i: value.int };
      if ('ints' in value) return { name, type: AttributeType.INTS, ints: value.ints };
      return { name, type: AttributeType.FLOAT, f: value.float };
    });
    this.#nodes.push({ opType, domain, input, output, attribute });
  }
}

function valueInfo(name: string, type: ElementType, shape: Shape): Onnx.IValueInfoProto {
  const dim = shape.map((length) => (typeof length === 'string' ? { dimParam: length } : { dimValue: length }));
  return { name, type: { tensorType: { elemType: DataType[type], shape: { dim } } } };
}
