// BERT's forward pass for one sequence, with 8-bit matrix products, which WebAssembly runs twice as fast as 32-bit ones.
import { type Matrix, quantise, transpose } from './matrix';
import { GraphBuilder } from './onnx';
import type { Layer, Linear, Norm, Weights } from './weights';

const ATTENTION_HEADS = 12;
const NORM_EPSILON = { epsilon: { float: 1e-12 } };

/** The model takes `ids` and those tokens' quantised `embeddings`, and gives their last `states`. */
export function encodeGraph(weights: Omit<Weights, 'words'>, wordScales: Float32Array): Record<string, Uint8Array> {
  const graph = new GraphBuilder();
  const shape = [1, 'tokens', weights.positions.columns];
  const ids = graph.input('ids', 'INT32', ['tokens']);
  const scales = graph.node('Gather', [graph.constant(wordScales, [wordScales.length, 1]), ids]);
  // The caller widens the integers, because the browser needs 100 MB to optimise the code of the Cast operator.
  const words = graph.node('Mul', [graph.input('embeddings', 'FLOAT', shape), scales]);
  const sum = graph.node('Add', [words, firstRows(graph, weights.positions, graph.node('Shape', [ids]))]);
  const typed = graph.node('Add', [sum, graph.constant(weights.tokenType)]);
  const embedded = graph.node('LayerNormalization', [typed, ...normConstants(graph, weights.norm)], NORM_EPSILON);
  const states = weights.layers.reduce((input, layer) => transformerLayer(graph, input, layer), embedded);
  return graph.encode(states, 'states', shape);
}

function transformerLayer(graph: GraphBuilder, input: string, layer: Layer): string {
  const attention = graph.node('com.microsoft:MultiHeadAttention', graph.split(linear(graph, input, layer.qkv), 3), {
    num_heads: { int: ATTENTION_HEADS },
  });
  const attended = addAndNorm(graph, linear(graph, attention, layer.attentionOutput), input, layer.attentionNorm);
  const intermediate = graph.node('com.microsoft:Gelu', [linear(graph, attended, layer.intermediate)]);
  return addAndNorm(graph, linear(graph, intermediate, layer.output), attended, layer.outputNorm);
}

/**
 * The operator rounds its whole input on one scale, and a few tokens have values so large that the others would lose
 * their detail. Each token is therefore scaled by itself, which raises the cosine to the exact result from 0.99 to 0.999.
 */
function linear(graph: GraphBuilder, input: string, { weight, bias }: Linear): string {
  const quantised = quantise(weight);
  const { rows, columns, values } = transpose(quantised);
  const largest = graph.node('ReduceMax', [graph.node('Abs', [input])], { axes: { ints: [-1] } });
  const product = graph.node('com.microsoft:DynamicQuantizeMatMul', [
    graph.node('Div', [input, largest]),
    graph.constant(values, [rows, columns]),
    graph.constant(quantised.scales),
  ]);
  return graph.node('Add', [graph.node('Mul', [product, largest]), graph.constant(bias)]);
}

function addAndNorm(graph: GraphBuilder, input: string, residual: string, norm: Norm): string {
  const inputs = [input, residual, ...normConstants(graph, norm)];
  return graph.node('com.microsoft:SkipLayerNormalization', inputs, NORM_EPSILON);
}

function normConstants(graph: GraphBuilder, { weight, bias }: Norm): string[] {
  return [graph.constant(weight), graph.constant(bias)];
}

function firstRows(graph: GraphBuilder, { rows, columns, values }: Matrix, count: string): string {
  return graph.node('Slice', [graph.constant(values, [rows, columns]), graph.constant(BigInt64Array.of(0n)), count]);
}
