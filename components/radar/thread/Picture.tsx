import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '@/components/ui/Icon';
import { imageLabel } from '@/components/ui/strings';
import { PICTURE as TEXT } from './strings';

const PICTURE_ICON = { path: 'M2 3h12v10H2Zm0 8 3.5-3.5L9 11l2-2 3 3M10.5 6v.01' };

/** Loads only on a click, because loading a picture tells its host who is reading the comment, and when. */
export function Picture({ url, alt }: { url: URL; alt: string }): VNode {
  const [state, setState] = useState<'waiting' | 'loading' | 'loaded' | 'failed'>('waiting');
  if (state === 'failed')
    return (
      <span class="picture" role="alert">
        <Icon shape="warning" />
        <span>
          {TEXT.failed(url.host)}{' '}
          <a href={url.href} title={url.href} target="_blank" rel="noreferrer">
            {TEXT.open}
          </a>
        </span>
      </span>
    );
  return (
    <>
      {state !== 'loaded' && (
        <button type="button" class="picture" title={url.href} onClick={() => setState('loading')}>
          <Icon shape={PICTURE_ICON} />
          <span>
            <bdi>{imageLabel(alt)}</bdi>{' '}
            <span class="host">{TEXT[state === 'waiting' ? 'load' : 'loading'](url.host)}</span>
          </span>
        </button>
      )}
      {state !== 'waiting' && (
        <a href={url.href} target="_blank" rel="noreferrer" hidden={state === 'loading'}>
          <img
            referrerpolicy="no-referrer"
            src={url.href}
            alt={imageLabel(alt)}
            onLoad={() => setState('loaded')}
            onError={() => setState('failed')}
          />
        </a>
      )}
    </>
  );
}
