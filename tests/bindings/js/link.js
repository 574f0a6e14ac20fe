// A network between a device and the server, which a test can cut or make to lose answers.

import { text } from "node:stream/consumers";
import { serve } from "../../web/server.js";

const PASSED_ON = ["authorization", "content-type", "idempotency-key", "origin", "access-control-request-method", "access-control-request-headers"];

/**
 * `batches` are the moves and the games that reached the server. `onBatch` may refuse one with `{status, answer}` or change it;
 * `onAnswer` may hold its answer back, and loses it by returning "lose".
 */
export async function startLink(test, server) {
  const link = { target: server.url, down: false, batches: [], onBatch: undefined, onAnswer: undefined };
  link.url = await serve(test, async (request, response) => {
    if (link.down) return response.destroy();
    const sent = await text(request);
    const batch = request.method === "POST" && /\/(moves|games)$/.test(request.url) && JSON.parse(sent);
    const refusal = batch && link.onBatch?.(batch);
    if (refusal) return response.writeHead(refusal.status).end(JSON.stringify(refusal.answer));
    if (batch) link.batches.push(batch);
    const headers = Object.entries(request.headers).filter(([name]) => PASSED_ON.includes(name));
    const answer = await fetch(link.target + request.url, { method: request.method, headers, body: batch ? JSON.stringify(batch) : sent || undefined });
    const body = await answer.text();
    const isLost = batch && (await link.onAnswer?.(batch)) === "lose";
    response.writeHead(answer.status, Object.fromEntries([...answer.headers].filter(([name]) => name.startsWith("access-control-"))));
    // The answer breaks off after it has begun, since a browser would quietly repeat a request that got no byte.
    if (isLost) response.write(body.slice(0, 10), () => response.destroy());
    else response.end(body);
  });
  return link;
}

/** Gives a hook that acts on its first call only. */
export function once(hook) {
  let calls = 0;
  return (...values) => (calls++ === 0 ? hook(...values) : undefined);
}
