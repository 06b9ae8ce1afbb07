import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { ErrorNotice } from '@/components/ui/ErrorNotice';
import { useDoublePressGuard } from '@/components/ui/use-double-press-guard';
import type { Live } from '@/lib/core/messaging/live';
import { SECTION_HASHES, SETTINGS_SECTIONS, type SettingsSection } from '@/lib/core/page-links';
import { SHARED } from '@/lib/core/text/strings';
import { FirstRunSteps } from './first-run/FirstRunSteps';
import type { OptionsProps, OptionsState } from './props';
import { Sections } from './Sections';

export function Options({ live, ...props }: OptionsProps & { live: Live<OptionsState> }): VNode {
  useDoublePressGuard();
  if (live.value) return <FirstRunOrSections {...live.value} {...props} />;
  return (
    <main class="failure">
      <ErrorNotice title={SHARED.cannotOpen} fix={live.failure} />
    </main>
  );
}

/** An address that names no section, such as that of an alert about a token, leads to the accounts. */
function sectionIn(hash: string): SettingsSection {
  return SETTINGS_SECTIONS.find((name) => SECTION_HASHES[name] === hash) ?? 'accounts';
}

/**
 * A first run lasts from opening the page with nothing ever chosen to scan, through the first report, until the user
 * goes to a section. The page never goes back to it, since that would drop what has been typed in the sections.
 */
function FirstRunOrSections(props: OptionsState & OptionsProps): VNode {
  const { repositories, involved } = props.snapshot.settings;
  const isNew = repositories === null && !involved.length;
  const [section, setSection] = useState(sectionIn(location.hash));
  const [hasLeftFirstRun, setHasLeftFirstRun] = useState(!isNew || section !== 'accounts');
  const isFirstRun = !hasLeftFirstRun && !props.restoreSteps;

  useLayoutEffect(() => {
    if (!isFirstRun) setHasLeftFirstRun(true);
    // A first run has no hash, so that a link to any section is a change of address.
    const dropHash = (): void => history.replaceState(null, '', location.pathname);
    if (isFirstRun) dropHash();
    const follow = (): void => {
      const next = sectionIn(location.hash);
      setSection(next);
      if (isFirstRun && isNew && next === 'accounts') dropHash();
      else setHasLeftFirstRun(true);
    };
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, [isFirstRun, isNew]);

  return isFirstRun ? <FirstRunSteps {...props} /> : <Sections current={section} {...props} />;
}
