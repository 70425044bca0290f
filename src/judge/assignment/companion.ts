// Receives problems from the Competitive Companion browser extension, which posts each to some ports of localhost.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { json } from 'node:stream/consumers';
import * as v from 'valibot';
import { quoted } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import { HIGHEST_LIMITS } from '../limits';
import type { Sample } from '../../format/handout/samples';

/** It posts to all of these. Other tools, such as cph, may hold some of them. */
const PORTS = [10043, 10042, 6174, 4244, 1327, 10045, 27121];
const MAX_BYTES = 1 << 24;
const MAX_BATCH = 50;
const WAIT_MS = 5 * 60_000;

const limit = v.fallback(v.optional(v.pipe(v.number(), v.gtValue(0))), undefined);
const stream = v.optional(v.object({ type: v.string() }));
const MessageSchema = v.object({
  name: v.string(),
  interactive: v.optional(v.boolean()),
  timeLimit: limit,
  memoryLimit: limit,
  input: stream,
  output: stream,
  tests: v.array(v.object({ input: v.string(), output: v.string() })),
  batch: v.optional(v.object({ size: v.number() })),
});
type Message = v.InferOutput<typeof MessageSchema>;

export interface ReceivedProblem {
  readonly title: string;
  readonly samples: readonly Sample[];
  /** For problem.yaml. */
  readonly settings: object;
}

/** Listens on loopback until one problem, or a contest's problems, have come. */
export async function receiveProblems(
  cancel: AbortSignal,
  ports = PORTS,
  onListening?: (port: number) => void,
): Promise<{ problems: ReceivedProblem[]; refusals: string[] }> {
  const messages: Message[] = [];
  const server = createServer((request, response) => {
    void messageIn(request).then((message) => {
      if (message) messages.push(message);
      response.writeHead(message ? 200 : 400).end(() => {
        if (message && messages.length >= Math.min(MAX_BATCH, message.batch?.size ?? 1))
          server.emit('received');
      });
    });
  });
  try {
    const port = await listen(server, ports);
    onListening?.(port);
    await once(server, 'received', {
      signal: AbortSignal.any([cancel, AbortSignal.timeout(WAIT_MS)]),
    }).catch(() => {
      if (cancel.aborted) throw new Cancelled();
      if (messages.length === 0)
        throw new UserError('Nothing came from Competitive Companion in five minutes.');
    });
  } finally {
    server.close();
    server.closeAllConnections();
  }
  const usable = messages.filter((message) => !whyUnusable(message));
  const refusals = messages
    .filter(whyUnusable)
    .map((message) => `${quoted(message.name)} ${whyUnusable(message)}`);
  if (usable.length === 0) throw new UserError(refusals.join(' '));
  const problems = usable.map(({ name, tests, timeLimit, memoryLimit }) => ({
    title: name,
    samples: tests,
    settings: {
      name,
      limits: {
        time_limit: timeLimit && Math.min(timeLimit / 1000, HIGHEST_LIMITS.seconds),
        memory: memoryLimit && Math.min(memoryLimit, HIGHEST_LIMITS.memoryMiB),
      },
    },
  }));
  return { problems, refusals };
}

async function listen(server: Server, ports: readonly number[]): Promise<number> {
  for (const port of ports) {
    const isListening = await once(server.listen(port, '127.0.0.1'), 'listening').then(
      Boolean,
      () => false,
    );
    if (isListening) return (server.address() as { port: number }).port;
  }
  throw new UserError(
    'Other programs hold all the ports that Competitive Companion sends to. Close one of them, such as cph or CP Editor.',
  );
}

/**
 * A web page can post to localhost too, but cannot hide its origin. So only an extension's origin,
 * or none, is accepted.
 */
async function messageIn(request: IncomingMessage): Promise<Message | undefined> {
  const {
    origin = '',
    host = '',
    'content-type': type = '',
    'content-length': length,
  } = request.headers;
  const isFromExtension =
    /^([a-z-]+-extension:|$)/.test(origin) &&
    /^(localhost|127\.0\.0\.1):\d+$/.test(host) &&
    type.startsWith('application/json');
  if (request.method !== 'POST' || !isFromExtension || !(Number(length) <= MAX_BYTES))
    return undefined;
  const message = v.safeParse(MessageSchema, await json(request).catch(() => undefined));
  return message.success ? message.output : undefined;
}

function whyUnusable({ interactive, input, output, tests }: Message): string | undefined {
  if (interactive)
    return 'is interactive. Stepwise judges only programs that read one input and then print one output.';
  if ((input && input.type !== 'stdin') || (output && output.type !== 'stdout'))
    return 'uses files. Stepwise judges only standard input and output.';
  return tests.length === 0 ? 'came with no samples.' : undefined;
}
