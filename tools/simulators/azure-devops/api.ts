import type { Reply } from '@/tools/simulators/network';
import { answerChanges, answerItems, answerRefs } from './code';
import { list, NOT_FOUND, refusal } from './replies';
import {
  evaluationsJson,
  iterationsJson,
  labelsJson,
  listedJson,
  pullJson,
  repositoryJson,
  statusesJson,
  threadJson,
} from './wire';
import type { Identity, World } from './world';

/** `route` is what follows `_apis/`, in lower case, and `project` what precedes it. */
export function answerApi(
  world: World,
  user: Identity,
  project: string | undefined,
  route: string,
  query: URLSearchParams,
): Reply {
  const asked = query.get('api-version') ?? '';
  const version = Number.parseFloat(asked);
  const isPreview =
    /^(?:connectiondata|policy\/evaluations|.*\/labels)$/.test(route) || (route.endsWith('/statuses') && version < 7);
  if (isPreview && !asked.includes('-preview')) {
    return refusal(400, 'VssInvalidPreviewVersionException', 'This resource is in preview.');
  }
  if (route === 'connectiondata') {
    const descriptor = `Microsoft.IdentityModel.Claims.ClaimsIdentity;${user.id}`;
    return { body: { authenticatedUser: { id: user.id, descriptor, providerDisplayName: user.name } } };
  }

  const isCalled = (name: string | undefined, thing: { id: string; name: string }): boolean =>
    name === undefined || [thing.id, thing.name.toLowerCase()].includes(name.toLowerCase());
  const [, repositoryName, rest = ''] = /^git\/(?:repositories\/([^/]+)\/?)?(.*)$/.exec(route) ?? [];
  const repositories = world.repositories.filter(
    (each) => isCalled(project, each.project) && isCalled(repositoryName, each),
  );
  const [repository] = repositories;
  if (!repository && (project || repositoryName)) return NOT_FOUND;
  const pulls = world.pulls.filter((pull) => repositories.includes(pull.repository));

  if (route === 'policy/evaluations') {
    const pull = pulls.find(
      ({ number }) =>
        query.get('artifactId') === `vstfs:///CodeReview/CodeReviewId/${repository?.project.id}/${number}`,
    );
    return pull && project ? list(evaluationsJson(pull)) : NOT_FOUND;
  }
  if (route === 'git/repositories')
    return list(
      repositories.map((each) => ({
        ...repositoryJson(each),
        ...(version > 6 && { isDisabled: Boolean(each.disabled) }),
      })),
    );
  if (repositoryName && repository?.disabled)
    return refusal(
      404,
      'GitRepositoryNotFoundException',
      'TF401019: The repository does not exist, or you may not use it.',
    );
  if (repository && repositoryName && !rest) return { body: repositoryJson(repository) };
  if (repository && repositoryName && rest === 'items') return answerItems(repository.git, query);
  if (repository && repositoryName && rest === 'refs') return answerRefs(repository.git, query);
  if (rest === 'pullrequests') {
    const criterion = (name: string): string | null => query.get(`searchCriteria.${name}`);
    const [creator, reviewer] = [criterion('creatorId'), criterion('reviewerId')];
    const matching = pulls
      .filter(({ status }) => status === (criterion('status') ?? 'active'))
      .filter(
        (pull) =>
          (!creator || pull.author.id === creator) &&
          (!reviewer || pull.reviewers.some(({ identity }) => identity.id === reviewer)),
      );
    const skip = Number(query.get('$skip'));
    return list(matching.slice(skip, skip + Number(query.get('$top') ?? 101)).map((pull) => listedJson(pull, version)));
  }
  const [, number, part, iteration] =
    /^pullrequests\/(\d+)(?:\/(threads|labels|statuses|iterations|iterations\/(\d+)\/changes))?$/.exec(rest) ?? [];
  const pull = pulls.find((each) => String(each.number) === number);
  if (!pull || (part && !repositoryName)) return NOT_FOUND;
  if (iteration) return answerChanges(pull, Number(iteration), query);
  if (part === 'labels') return list(labelsJson(pull));
  if (part === 'statuses') return list(statusesJson(pull));
  if (part === 'iterations') return list(iterationsJson(pull));
  return part ? list(pull.threads.map(threadJson)) : { body: pullJson(pull, version) };
}
