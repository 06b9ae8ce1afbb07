import { useEffect, useState } from 'preact/hooks';

/** The answer to a question that is asked again when `key` changes. Undefined while it is on its way. */
export function useAnswer<T>(ask: () => Promise<T>, key: string | number): T | undefined {
  const [answer, setAnswer] = useState<{ key: typeof key; value: T }>();
  useEffect(() => {
    let wanted = true;
    void ask().then((value) => wanted && setAnswer({ key, value }));
    return () => {
      wanted = false;
    };
  }, [key]);
  return answer?.key === key ? answer.value : undefined;
}
