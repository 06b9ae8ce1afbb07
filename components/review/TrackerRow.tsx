import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { TrackerFault, TrackerName, TrackerSettings } from '../../lib/model/tracker';
import { explainTracker, CONNECTIONS as TEXT, TRACKER_FIELDS, TRACKERS } from '../../lib/text/trackers';
import { TextField } from '../options/TextField';
import { Icon } from '../shared/Icon';
import { LinkButton } from '../shared/LinkButton';
import { Notice } from '../shared/Notice';
import { withCode } from '../shared/with-code';
import type { ReviewActions, Unsaved } from './actions';
import { Connection } from './Connection';

interface Props {
  name: TrackerName;
  saved: TrackerSettings | undefined;
  actions: ReviewActions;
  /** Given where a review waits for this tracker. Otherwise, saving tests it. */
  onSaved?(): void;
}

export function TrackerRow({ name, saved, actions, onSaved }: Props): VNode {
  const { url, fields, hint } = TRACKERS[name];
  const typed = { url: useSignal(url), site: useSignal(''), email: useSignal(''), key: useSignal('') };
  const tested = useSignal<TrackerFault | 'testing' | 'well' | undefined>(undefined);
  const address = typed.url.value.trim();
  const mayKeep = saved && URL.canParse(address) && new URL(address).origin === new URL(saved.url).origin;

  function fill(): void {
    for (const field of fields) typed[field].value = { url, site: '', email: '', ...saved, key: '' }[field];
    tested.value = undefined;
  }
  async function test(): Promise<void> {
    tested.value = 'testing';
    const fault = await actions.testTracker(name);
    // A slow answer says nothing of a server that has been changed since.
    if (tested.value === 'testing') tested.value = fault ?? 'well';
  }
  async function save(): Promise<Unsaved> {
    const key = mayKeep && !typed.key.value.trim() ? undefined : typed.key.value;
    const unsaved = await actions.saveTracker(name, {
      url: address,
      site: typed.site.value,
      email: typed.email.value,
      key,
    });
    if (!unsaved) void (onSaved ?? test)();
    return unsaved;
  }
  return (
    <Connection
      name={TRACKERS[name].name}
      detail={saved ? new URL(saved.site ?? saved.url).host : ''}
      isSaved={Boolean(saved)}
      startsOpen={Boolean(onSaved) && !saved}
      urlLabel={TRACKER_FIELDS.url.label}
      fields={
        <>
          {fields.map((field) => (
            <TextField
              key={field}
              label={TRACKER_FIELDS[field].label}
              value={typed[field]}
              secret={field === 'key'}
              placeholder={field === 'key' && mayKeep ? TEXT.keep : TRACKER_FIELDS[field].example}
            />
          ))}
          <p class="hint">{withCode(hint)}</p>
        </>
      }
      {...{ fill, save }}
      remove={() => actions.removeTracker(name)}
      action={<LinkButton onClick={test}>{tested.value === 'testing' ? TEXT.testing : TEXT.test}</LinkButton>}
    >
      {typeof tested.value === 'object' && <TrackerNotice tracker={name} fault={tested.value} />}
      {tested.value === 'well' && (
        <p class="readable" role="status">
          <Icon name="check" /> {TEXT.tested}
        </p>
      )}
    </Connection>
  );
}

export function TrackerNotice({ tracker, fault }: { tracker: TrackerName; fault: TrackerFault }): VNode {
  const [cause, fix] = explainTracker(tracker, fault);
  return <Notice title={cause}>{withCode(fix)}</Notice>;
}
