// Which repositories' comments may be sent, and to which LLM.
import type { Settings } from '@/lib/core/settings/types';
import type { Instant, Repository } from '@/lib/core/types/conversation';
import { covers } from '@/lib/integrations/forges/sync/scope';
import { originOf } from '@/lib/integrations/llm/address';
import type { SecondOpinionConsent } from './types';

/** Returns the consent under which a repository's comments go to the LLM that is set up now, if there is one. */
export function consentFor(repository: Repository, settings: Settings): SecondOpinionConsent | undefined {
  const { model, secondOpinion } = settings;
  return secondOpinion.find((each) => model && each.server === originOf(model) && covers(each.repository, repository));
}

/** The name and address of the LLM that decides a repository's doubtful comments, or undefined if none does. */
export function llmIdFor(repository: Repository, settings: Settings): string | undefined {
  const { model } = settings;
  return model && consentFor(repository, settings) ? `${model.model} ${model.baseUrl || originOf(model)}` : undefined;
}

/** Returns the settings change that gives consent for a repository or, with null, withdraws it. */
export function withConsent(
  repository: Repository,
  consent: { server: string; since: Instant } | null,
): (settings: Settings) => Partial<Settings> {
  return ({ secondOpinion }) => {
    const others = secondOpinion.filter((each) => !covers(repository, each.repository));
    return { secondOpinion: consent ? [...others, { repository, ...consent }] : others };
  };
}
