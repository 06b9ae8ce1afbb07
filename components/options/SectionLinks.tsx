import type { VNode } from 'preact';
import { Icon, type IconShape } from '@/components/ui/Icon';
import { SECTION_HASHES, SETTINGS_SECTIONS, type SettingsSection } from '@/lib/core/page-links';
import { SECTIONS, SETTINGS } from './strings';

const ICONS: Record<SettingsSection, IconShape> = {
  accounts: { path: 'M5.5 7.5a3 3 0 1 0 0 6 3 3 0 0 0 0-6Zm2.2.8L13.5 2.5m-2.3 2.3 2 2' },
  scans: 'scan',
  people: {
    path: 'M6 2.8a2.4 2.4 0 1 0 0 4.8 2.4 2.4 0 0 0 0-4.8ZM1.8 13.2C2 11.2 3.7 10 6 10s4 1.2 4.2 3.2M10.8 3a2.4 2.4 0 0 1 0 4.4m1.4 2.9c1.2.5 1.9 1.5 2 2.9',
  },
  channels: { path: 'M14 2 2 6.5l5 2.5 2.5 5ZM7 9l7-7' },
  model: { path: 'M8 2c.5 3.5 2.5 5.5 6 6-3.5.5-5.5 2.5-6 6-.5-3.5-2.5-5.5-6-6 3.5-.5 5.5-2.5 6-6Z' },
  data: { path: 'M2 3h12v3H2Zm1 3v7h10V6M6.5 8.8h3' },
};

export function SectionLinks({ current }: { current: SettingsSection }): VNode {
  return (
    <nav class="section-links" aria-label={SETTINGS.title}>
      <p>
        <img src="/icon/48.png" alt="" width={20} height={20} /> {SETTINGS.title}
      </p>
      <ul>
        {SETTINGS_SECTIONS.map((name) => (
          <li key={name}>
            <a href={SECTION_HASHES[name]} aria-current={name === current && 'page'}>
              <Icon shape={ICONS[name]} /> {SECTIONS[name].title}
            </a>
          </li>
        ))}
      </ul>
      <a class="inbox-link" href="/dashboard.html" target="_blank" rel="noreferrer">
        <Icon shape="inbox" /> {SETTINGS.inbox}
      </a>
    </nav>
  );
}
