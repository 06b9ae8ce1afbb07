import { parseTensors, type Tensors } from '../../../lib/features/radar/engine/classifier/tensors';
import { addProduct, concatenate, type Matrix, rowOf } from './matrix';

export interface Linear {
  /** One row for each output. */
  weight: Matrix;
  bias: Float32Array;
}

export interface Norm {
  weight: Float32Array;
  bias: Float32Array;
}

export interface Layer {
  /** Query, key and value, stacked. */
  qkv: Linear;
  attentionOutput: Linear;
  attentionNorm: Norm;
  intermediate: Linear;
  output: Linear;
  outputNorm: Norm;
}

export interface Weights {
  /** The base model's ids of the pieces that are kept. */
  vocabulary: Int32Array;
  words: Matrix;
  positions: Matrix;
  tokenType: Float32Array;
  norm: Norm;
  layers: Layer[];
}

const LAYERS = 8;

/** The parts of the base model that the encoder uses, with the adapter merged into them. */
export function mergeWeights(baseFile: Uint8Array, adapterFile: Uint8Array): Weights {
  const base = parseTensors(baseFile);
  const adapter = parseTensors(adapterFile);
  const vocabulary = adapter.integers('vocabulary');
  const words = matrix(base, 'embeddings.word_embeddings.weight');
  return {
    vocabulary,
    words: {
      rows: vocabulary.length,
      columns: words.columns,
      values: concatenate(Array.from(vocabulary, (id) => rowOf(words, id))),
    },
    positions: matrix(base, 'embeddings.position_embeddings.weight'),
    tokenType: rowOf(matrix(base, 'embeddings.token_type_embeddings.weight'), 0),
    norm: norm(base, 'embeddings'),
    layers: Array.from({ length: LAYERS }, (_, number) => mergeLayer(base, adapter, number)),
  };
}

function mergeLayer(base: Tensors, adapter: Tensors, number: number): Layer {
  const layer = `encoder.layer.${number}`;
  const merged = (name: string, sources: string[]): Linear => {
    const stacked = (part: string) => concatenate(sources.map((each) => base.floats(`${layer}.${each}.${part}`)));
    const [values, bias] = [stacked('weight'), stacked('bias')];
    const weight = { rows: bias.length, columns: values.length / bias.length, values };
    return { weight: adapt(weight, adapter, `layer.${number}.${name}`), bias };
  };
  return {
    qkv: merged('qkv', ['attention.self.query', 'attention.self.key', 'attention.self.value']),
    attentionOutput: merged('attention_output', ['attention.output.dense']),
    attentionNorm: norm(base, `${layer}.attention.output`),
    intermediate: merged('intermediate', ['intermediate.dense']),
    output: merged('output', ['output.dense']),
    outputNorm: norm(base, `${layer}.output`),
  };
}

function adapt(weight: Matrix, adapter: Tensors, name: string): Matrix {
  // Training leaves the lowest layers as they are.
  if (!adapter.has(`${name}.up`) && !adapter.has(`${name}.down`)) return weight;
  const [up, down] = [matrix(adapter, `${name}.up`), matrix(adapter, `${name}.down`)];
  if (up.rows !== weight.rows || up.columns !== down.rows || down.columns !== weight.columns)
    throw new Error(`The adapter's ${name} does not fit the base model. Train it again.`);
  return addProduct(weight, up, down);
}

function norm(base: Tensors, parent: string): Norm {
  return { weight: base.floats(`${parent}.LayerNorm.weight`), bias: base.floats(`${parent}.LayerNorm.bias`) };
}

function matrix(tensors: Tensors, name: string): Matrix {
  const values = tensors.floats(name);
  const [rows = 1] = tensors.shapeOf(name);
  return { rows, columns: values.length / rows, values };
}
