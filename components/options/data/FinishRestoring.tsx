import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SignInForm } from '@/components/options/accounts/SignInForm';
import type { OptionsActions } from '@/components/options/actions';
import { SECTIONS } from '@/components/options/strings';
import { ConfirmButton } from '@/components/ui/Confirm';
import { LinkButton } from '@/components/ui/LinkButton';
import { Panel } from '@/components/ui/Panel';
import { dashboardUrl, SECTION_HASHES } from '@/lib/core/page-links';
import type { BackedUpAccount, RemainingSteps } from '@/lib/core/settings/restore-state';
import { CHANNELS } from '@/lib/integrations/channels/strings';
import { accountName } from '@/lib/integrations/forges/descriptions';
import { llmLabel } from '@/lib/integrations/llm/strings';
import { TRACKERS } from '@/lib/integrations/trackers/strings';

const TEXT = {
  title: 'Finish restoring',
  reminder: 'A restored backup has left you something to do.',
  reconnect: 'A backup holds no tokens or keys. Connect these again:',
  account: (account: BackedUpAccount): string =>
    `${accountName(account)}, as ${account.handle}${account.position > 1 ? ` (token ${account.position})` : ''}`,
  connect: 'Connect',
  skip: 'Skip',
  where: {
    channel: `Under ${SECTIONS.channels.title}`,
    model: `Under ${SECTIONS.model.title}`,
    review: 'In the Review tab',
  },
  switchedOff: 'These are switched off, so that nothing is sent twice while another browser still sends it:',
  switchOn: 'Switch on',
  discard: 'Discard the rest',
  discardQuestion: {
    heading: 'Discard the rest of this list?',
    consequences: ['Whatever is still switched off is deleted. Importing the backup again brings it back.'],
    confirm: 'Discard',
  },
};

/** Lists what a restored backup leaves to the user. Each row disappears once it is done. */
export function FinishRestoring({ steps, actions }: { steps: RemainingSteps; actions: OptionsActions }): VNode {
  const [connectingAccount, setConnectingAccount] = useState('');
  const close = (): void => setConnectingAccount('');
  const skip = (skipped: BackedUpAccount): Promise<void> =>
    actions.changeSettings(({ restored }) => ({
      restored: restored && {
        ...restored,
        accounts: restored.accounts.filter((each) => TEXT.account(each) !== TEXT.account(skipped)),
      },
    }));
  const reviewTabLink = (
    <a href={dashboardUrl('review', '')} target="_blank" rel="noreferrer">
      {TEXT.where.review}
    </a>
  );
  const toConnect = [
    ...steps.accounts.map((account) => {
      const name = TEXT.account(account);
      return connectingAccount === name ? (
        <li key={name}>
          <strong>{name}</strong>
          <SignInForm from={account} actions={actions} onDone={close} onCancel={close} />
        </li>
      ) : (
        <Row key={name} name={name}>
          <LinkButton onClick={() => setConnectingAccount(name)}>{TEXT.connect}</LinkButton>
          <LinkButton onClick={() => skip(account)}>{TEXT.skip}</LinkButton>
        </Row>
      );
    }),
    ...steps.channels.map((name) => (
      <Row key={name} name={CHANNELS[name].name} detail={<a href={SECTION_HASHES.channels}>{TEXT.where.channel}</a>} />
    )),
    ...steps.model.map((model) => (
      <Row key="model" name={llmLabel(model)} detail={<a href={SECTION_HASHES.model}>{TEXT.where.model}</a>} />
    )),
    ...steps.trackers.map((name) => <Row key={name} name={TRACKERS[name].name} detail={reviewTabLink} />),
    ...Object.keys(steps.agents).map((agent) => <Row key={agent} name={agent} detail={reviewTabLink} />),
  ];
  const toSwitchOn = steps.sending.map(({ kind, name, detail }) => (
    <Row key={kind} name={name} detail={detail}>
      <LinkButton onClick={() => actions.switchOn(kind)}>{TEXT.switchOn}</LinkButton>
    </Row>
  ));
  return (
    <Panel title={TEXT.title}>
      <Group intro={TEXT.reconnect} rows={toConnect} />
      <Group intro={TEXT.switchedOff} rows={toSwitchOn} />
      <p>
        <ConfirmButton
          question={TEXT.discardQuestion}
          onConfirm={() => actions.changeSettings(() => ({ restored: null }))}
        >
          {TEXT.discard}
        </ConfirmButton>
      </p>
    </Panel>
  );
}

/** Leads back to the list from the other sections. */
export function RestoreReminder(): VNode {
  return (
    <p class="restore-reminder" role="note">
      {TEXT.reminder} <a href={SECTION_HASHES.accounts}>{TEXT.title}</a>
    </p>
  );
}

function Group({ intro, rows }: { intro: string; rows: VNode[] }): VNode | null {
  if (!rows.length) return null;
  return (
    <div>
      <p class="muted">{intro}</p>
      <ul class="to-finish">{rows}</ul>
    </div>
  );
}

function Row({
  name,
  detail,
  children,
}: {
  name: string;
  detail?: ComponentChildren;
  children?: ComponentChildren;
}): VNode {
  return (
    <li class="row">
      <span class="grow">
        <strong>{name}</strong> {detail && <span class="hint">{detail}</span>}
      </span>
      {children}
    </li>
  );
}
