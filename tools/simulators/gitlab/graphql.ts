// The corner of GitLab's GraphQL schema that tells a merge request's size and pipeline.
import { buildSchema, graphql } from 'graphql';
import type { Reply } from '@/tools/simulators/network';
import type { MergeRequest, World } from './world';

const SCHEMA = `
  type Query { project(fullPath: ID!): Project }
  type Project { mergeRequest(iid: String!): MergeRequest }
  type MergeRequest { diffStatsSummary: DiffStatsSummary, headPipeline: Pipeline }
  type DiffStatsSummary { additions: Int!, deletions: Int!, changes: Int!, fileCount: Int! }
  type Pipeline { status: PipelineStatusEnum! }
  enum PipelineStatusEnum {
    CREATED WAITING_FOR_RESOURCE PREPARING PENDING RUNNING FAILED SUCCESS CANCELED SKIPPED MANUAL SCHEDULED
  }`;

function mergeRequestNode({ branch, pipeline, isPreparing }: MergeRequest): object {
  const { files, additions, deletions } = branch.measure();
  return {
    diffStatsSummary: isPreparing ? null : { additions, deletions, changes: additions + deletions, fileCount: files },
    headPipeline: pipeline && { status: pipeline.toUpperCase() },
  };
}

/** What does not exist is null, without an error. */
export async function answerGraphQL(world: World, parameters: URLSearchParams): Promise<Reply> {
  const project = ({ fullPath }: { fullPath: string }): object | undefined => {
    const found = world.projects.find(({ path }) => path === fullPath);
    const mergeRequest = ({ iid }: { iid: string }): object | undefined => {
      const request = world.mergeRequests.find((each) => each.project === found && String(each.iid) === iid);
      return request && mergeRequestNode(request);
    };
    return found && { mergeRequest };
  };
  const body = await graphql({
    schema: buildSchema(SCHEMA),
    source: parameters.get('query') ?? '',
    variableValues: JSON.parse(parameters.get('variables') ?? '{}'),
    rootValue: { project },
  });
  return { body };
}
