import { judge } from '@/lib/features/radar/engine/judge';
import { commentId } from '@/lib/integrations/forges/github/urls';
import { actorNamed, readCases, toPullRequest } from '@/tools/cases/cases';
import { NGRAM } from '@/tools/cases/classifiers';

for (const each of await readCases(process.argv[2])) {
  const pull = toPullRequest(each);
  const ids = new Map(each.comments.map(({ kind, id }) => [commentId(kind, id), id]));
  for (const viewer of each.viewers)
    for (const r of judge(pull, { viewer: [actorNamed(viewer)], people: [], teams: [] }, NGRAM, { openOnly: true })
      .requests)
      if (!r.doubt)
        console.log(JSON.stringify({ case: each.id, viewer, id: ids.get(r.commentId), blocking: !!r.blocking }));
}
