import type { ApiRequest, Service } from './network';

/** The service carries out its next write, but only half of the answer comes back. Resolves when that has happened. */
export function loseNextAnswer(service: Service & { requests: ApiRequest[] }): Promise<void> {
  const { handle } = service;
  return new Promise((lost) => {
    service.handle = async (incoming) => {
      const count = service.requests.length;
      const answering = handle.call(service, incoming);
      if (!service.requests[count]?.isWrite) return answering;
      service.handle = handle;
      const reply = await answering;
      lost();
      return { ...reply, broken: 'cut' };
    };
  });
}
