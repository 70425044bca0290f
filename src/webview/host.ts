import type { FromPicture, Query, Replies, ToPicture } from '../protocol/picture';

declare function acquireVsCodeApi(): {
  postMessage(message: FromPicture): void;
  getState(): Record<string, unknown> | undefined;
  setState(state: Record<string, unknown>): void;
};

export const host = acquireVsCodeApi();

const waiting = new Map<number, (reply: Extract<ToPicture, { id: number }>) => void>();
let lastId = 0;

export function onMessage(listener: (message: ToPicture) => void): () => void {
  const receive = (event: MessageEvent<ToPicture>): void => listener(event.data);
  window.addEventListener('message', receive);
  return () => window.removeEventListener('message', receive);
}

onMessage((message) => {
  if (!('id' in message)) return;
  waiting.get(message.id)?.(message);
  waiting.delete(message.id);
});

/** A request that was overtaken, by an edit or a newer one, fails with an empty message. */
export function request<Q extends Query>(snapshot: number, query: Q): Promise<Replies[Q['kind']]> {
  const id = ++lastId;
  host.postMessage({ type: 'request', id, snapshot, query });
  return new Promise((resolve, reject) => {
    waiting.set(id, (reply) => {
      if (reply.type === 'reply') resolve(reply.value as Replies[Q['kind']]);
      else reject(new Error(reply.message));
    });
  });
}
