export const MORE_TOOLS = {
  heading: 'More tools',
  intro:
    'A tool that is on gets a tab, and links beside pull requests. One that is off sends and spends nothing, and keeps its settings.',
  open: (tool: string) => `Open ${tool}`,
};

export const MASTHEAD = {
  nav: 'Pages',
  inbox: 'Inbox',
  digest: 'Digest',
  explain: 'Why listed?',
  back: 'Back to the inbox',
  openInTab: 'Open in a tab',
};
