import type { VNode } from 'preact';
import type { Settings } from '../../lib/model/settings';
import type { OptionsActions } from '../options/actions';

export function AlertSettings(_props: { settings: Settings; change: OptionsActions['changeSettings'] }): VNode | null {
  return null;
}
