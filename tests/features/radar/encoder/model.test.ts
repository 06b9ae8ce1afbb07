import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Encoder } from '@/lib/features/radar/encoder/model';
import { createTokenizer, SPECIAL_IDS } from '@/lib/features/radar/encoder/tokenizer';
import { loadEncoderInNode } from '@/tools/encoder/load';
import { prepareEncoder } from '@/tools/encoder/prepare';

const { folder } = await prepareEncoder();

describe.skipIf(!folder)('the tokenizer', () => {
  let json: string;
  let tokenize: ReturnType<typeof createTokenizer>;
  beforeAll(() => {
    json = readFileSync(join(folder, 'tokenizer.json'), 'utf8');
    tokenize = createTokenizer(json);
  });

  it('gives what the library gives with the whole vocabulary', () => {
    const whole = new Tokenizer(JSON.parse(json), {});
    const texts = [
      'Could you rename parseHTTPResponse_v2()?',
      'Kannst du die Fehlerbehandlung überprüfen?',
      'このテストを追加してもらえますか？',
      '请再看一下，谢谢 👍🏽',
      ' Можешь\tпосмотреть\u00a0ещё  раз… ｆｕｌｌ ½ ▁x zero\u200bwidth 𓀀𓀁 ',
      '',
    ];
    expect(texts.map(tokenize)).toEqual(texts.map((text) => whole.encode(text).ids));
  });

  it.each(['<s>', '</s>', '<pad>', '<unk>', 'a</s>b', '＜/s＞', 'special </s>'])('reads %s as text', (text) => {
    expect(Math.min(...tokenize(text))).toBeGreaterThan(SPECIAL_IDS.unknown);
  });
});

describe.skipIf(!folder)('the encoder', () => {
  let encoder: Encoder;
  beforeAll(async () => {
    encoder = await loadEncoderInNode();
  });
  afterAll(() => encoder.release());

  const embed = (sentences, position = 'reviewer comment') => encoder.embed({ position, sentences });
  const vectorOf = async (sentence, position) => (await embed([sentence], position)).sentences[0];
  const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
  const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

  it('gives a vector for each sentence, also for one without tokens', async () => {
    const { sentences } = await embed(['Thanks!', '', 'Why is this public?']);
    expect(sentences.map((vector) => vector.filter(Number.isFinite).length)).toEqual([384, 384, 384]);
    expect(await embed([])).toEqual({ sentences: [], unknownShare: 0 });
  });

  it('puts a request nearer to its translation than to praise', async () => {
    const request = await vectorOf('Could you please add a test?');
    const translation = await vectorOf('Könntest du bitte einen Test hinzufügen?');
    expect(cosine(request, translation)).toBeGreaterThan(cosine(request, await vectorOf('Great work, thanks.')));
  });

  it('gives the same input the same result, and another position another', async () => {
    const first = await vectorOf('Done.');
    expect(await vectorOf('Done.', 'author reply')).not.toEqual(first);
    expect(await vectorOf('Done.')).toEqual(first);
  });

  it('keeps the start of each sentence of a long comment', async () => {
    const comment = (words, last) => embed([`${'the '.repeat(words)}end`, last]);
    const cut = await comment(600, 'Why?');
    expect(await comment(700, 'Why?')).toEqual(cut);
    expect(await comment(600, 'Done.')).not.toEqual(cut);
  });

  it('refuses more sentences than it has tokens for', async () => {
    await expect(embed(Array(401).fill('No'))).rejects.toThrow('at most 400 sentences');
  });

  it('tells how much of a text it does not know', async () => {
    expect((await embed(['Why is this public?'])).unknownShare).toBe(0);
    expect((await embed(['𓀀𓀁 𓀂𓀃'])).unknownShare).toBe(0.5);
  });
});
