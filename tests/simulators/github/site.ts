// A plain stand-in for the classic Conversation page: the ids and attributes are GitHub's, the rest is ours.
import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import type { Incoming, Reply } from '../network';
import type { Comment, Pull, Thread } from './pull';
import type { World } from './world';

const markdown = new MarkdownIt().disable('image');
const { escapeHtml } = markdown.utils;
const asset = (name: string): string => readFileSync(new URL(name, import.meta.url), 'utf8');

const POLICY = "default-src 'none'; script-src github.githubassets.com; style-src 'unsafe-inline'; connect-src 'self'";

function comment(anchor: string, { number, author, body }: Comment, did = 'commented'): string {
  return `<div class="comment" id="${anchor}${number}">
    <p class="byline"><b>${escapeHtml(author?.login ?? 'ghost')}</b> ${did}</p>
    <div class="markdown-body">${markdown.render(body)}</div>
  </div>`;
}

function form(fields: string, thread?: Thread): string {
  return `<form method="post"><input type="hidden" name="thread" value="${thread?.number ?? ''}">${fields}</form>`;
}

function thread(each: Thread): string {
  const sent = each.comments.filter(({ review }) => review.state !== 'PENDING');
  const hidden = each.resolved ? ` data-hidden-comment-ids="${sent.map(({ number }) => number).join(',')}"` : '';
  const body = each.resolved
    ? form('<button>Unresolve conversation</button>', each)
    : sent.map((reply) => comment('discussion_r', reply)).join('') +
      form('<input name="body" aria-label="Reply" placeholder="Reply…" required><button>Send reply</button>', each) +
      form('<button>Resolve conversation</button>', each);
  return `<review-thread-collapsible class="box js-resolvable-timeline-thread-container" data-resolved="${each.resolved}"${hidden}>
    <p class="path">${escapeHtml(each.path)}</p>${body}
  </review-thread-collapsible>`;
}

function conversation(pull: Pull): string {
  const reviews = pull.reviews.filter(({ state, body }) => state !== 'PENDING' && (body || state !== 'COMMENTED'));
  const timeline = [
    ...pull.comments.map((each) => ({
      at: each.createdAt,
      html: `<div class="box">${comment('issuecomment-', each)}</div>`,
    })),
    ...reviews.map((each) => ({
      at: each.createdAt,
      html: `<div class="box" id="pullrequestreview-${each.number}">${comment('pullrequestreview-', each, `reviewed: ${each.state.toLowerCase().replace('_', ' ')}`)}</div>`,
    })),
    ...pull.threads.map((each) => ({ at: each.comments[0]?.createdAt ?? 0, html: thread(each) })),
  ].sort((a, b) => a.at - b.at);
  return `<h1>${escapeHtml(pull.title)} <span>#${pull.number}</span></h1>
    <p class="byline">Opened by ${escapeHtml(pull.author?.login ?? 'ghost')} in <a href="/${pull.repository.name}">${pull.repository.name}</a></p>
    <div class="js-discussion">${timeline.map(({ html }) => html).join('')}</div>
    <div class="box">${form('<input name="body" aria-label="Add a comment" placeholder="Add a comment" required><button>Comment</button>')}</div>`;
}

function act(pull: Pull, login: string, fields: URLSearchParams): void {
  const body = fields.get('body');
  const target = pull.threads.find(({ number }) => String(number) === fields.get('thread'));
  if (target && body) pull.reply(target, login, body);
  else if (target) target.resolved = !target.resolved;
  else if (body) pull.comment(login, body);
}

export function answerSite(world: World, signedIn: string, { method, url, body }: Incoming): Reply {
  if (url.host === 'github.githubassets.com')
    return { body: asset('site-script.js'), headers: { 'content-type': 'text/javascript' } };
  const [, name = '', number] = /^\/([^/]+\/[^/]+)(?:\/pull\/(\d+))?/.exec(url.pathname) ?? [];
  const repository = world.findRepository(name);
  const pull = repository?.pulls.find((each) => String(each.number) === number);
  if (pull && method === 'POST') act(pull, signedIn, new URLSearchParams(body));

  const links = repository?.pulls.map((each) => `<p><a href="${each.url}">${escapeHtml(each.title)}</a></p>`);
  const main = pull ? conversation(pull) : (links?.join('') ?? '<p>The simulator has no such page.</p>');
  return {
    status: repository ? 200 : 404,
    headers: { 'content-security-policy': POLICY },
    body: `<!doctype html><html lang="en"><title>${escapeHtml(pull?.title ?? name)}</title><style>${asset('site.css')}</style>
      <script defer src="https://github.githubassets.com/site.js"></script>
      <header>Simulated GitHub with sample data, signed in as ${signedIn}</header><main>${main}</main></html>`,
  };
}
