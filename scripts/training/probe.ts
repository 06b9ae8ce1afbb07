// Training stores its own answers for a few conversations with the weights. The engine must arrive at the same ones.

import * as v from 'valibot';
import { parseTensors } from '@/lib/features/radar/engine/classifier/tensors';
import {
  type Classifier,
  COMMENT_TAGS,
  COMMITMENT_TAGS,
  SENTENCE_TAGS,
} from '@/lib/features/radar/engine/classifier/types';
import { readExampleFile } from '@/tools/cases/examples';
import { PROBE_FILE } from './export';
import { type ConversationRecord, recordOf, type TextRecord } from './inputs';

const Names = v.array(v.string());
const Probabilities = v.array(v.number());
const Recorded = v.object({
  sentenceTags: Names,
  commentTags: Names,
  commitmentTags: Names,
  requestFacts: Names,
  responseFacts: Names,
  probe: v.object({ asks: Probabilities, closes: Probabilities, stall: Probabilities, promise: Probabilities }),
});
type Answers = v.InferOutput<typeof Recorded>;

export async function readProbe(): Promise<ConversationRecord[]> {
  return (await readExampleFile(PROBE_FILE)).map(recordOf);
}

function answersOf(records: ConversationRecord[], classifier: Classifier): Answers {
  const probe: Answers['probe'] = { asks: [], closes: [], stall: [], promise: [] };
  const names = { requestFacts: [] as string[], responseFacts: [] as string[] };
  for (const { texts, candidates } of records) {
    const textAt = (index: number): TextRecord => texts[index] as TextRecord;
    probe.stall.push(...texts.map((text) => classifier.tagComment(text).stall));
    probe.promise.push(...texts.flatMap((text) => classifier.tagCommitments(text).map(({ promise }) => promise)));
    for (const { text, previous, facts, responses } of candidates) {
      names.requestFacts = Object.keys(facts);
      probe.asks.push(classifier.asksViewer(textAt(text), previous === null ? undefined : textAt(previous), facts));
      for (const response of responses) {
        if (!response.facts) continue;
        names.responseFacts = Object.keys(response.facts);
        probe.closes.push(classifier.closes(textAt(text), textAt(response.text), response.facts));
      }
    }
  }
  return {
    sentenceTags: [...SENTENCE_TAGS],
    commentTags: [...COMMENT_TAGS],
    commitmentTags: [...COMMITMENT_TAGS],
    ...names,
    probe,
  };
}

/** Describes each way in which the engine's inputs, or its answers, differ from those that the weights were trained with. */
export function differencesFromTraining(
  weights: Uint8Array,
  records: ConversationRecord[],
  classifier: Classifier,
  tolerance: number,
): string[] {
  const { probe: trained, ...trainedNames } = v.parse(Recorded, parseTensors(weights).metadata);
  const { probe: now, ...names } = answersOf(records, classifier);
  const keysOf = <T extends object>(object: T): (keyof T)[] => Object.keys(object) as (keyof T)[];
  return [
    ...keysOf(names).flatMap((key) => (names[key].join() === trainedNames[key].join() ? [] : `The ${key} differ.`)),
    ...keysOf(now).flatMap((key) =>
      now[key].length !== trained[key].length
        ? `There are ${now[key].length} answers for "${key}", and training had ${trained[key].length}.`
        : now[key].flatMap((answer, at) =>
            Math.abs(answer - (trained[key][at] ?? 0)) <= tolerance
              ? []
              : `Answer ${at} for "${key}" is ${answer.toFixed(4)}, and was ${trained[key][at]} in training.`,
          ),
    ),
  ];
}
