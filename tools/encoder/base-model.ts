/** A file as its publisher has it at the pinned revision. */
export interface PinnedFile {
  name: string;
  bytes: number;
  sha256: string;
}

export interface BaseModel {
  repository: string;
  revision: string;
  weights: PinnedFile;
  tokenizer: PinnedFile;
}

/** The pretrained model that the adapter was trained on. */
export const BASE_MODEL: BaseModel = {
  repository: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  weights: {
    name: 'model.safetensors',
    bytes: 470_641_600,
    sha256: 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b',
  },
  tokenizer: {
    name: 'tokenizer.json',
    bytes: 9_081_518,
    sha256: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
  },
};
