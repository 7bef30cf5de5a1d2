// Calls to the server, which alone knows the rules.

import { t } from "./language.js";

export class ApiError extends Error {}

/** GET without a body. Otherwise POST: a Blob as it is, anything else as JSON. */
export async function call(path, body, signal) {
  const response = await send(path, body, signal);
  return response.json().catch(explainLoss);
}

/** Run a search. Each line before its result tells of progress. Aborting ends the search. */
export async function search(path, body, signal, onProgress) {
  const response = await send(path, body, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const { value, done } = await reader.read().catch(explainLoss);
    signal.throwIfAborted();
    if (done) throw new ApiError(t("error.offline"));
    const lines = (unread + value).split("\n");
    unread = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.error) throw new ApiError(event.error);
      if (event.result) return event.result;
      onProgress?.(event.progress);
    }
  }
}

/** Each call of the returned function aborts the signal that it gave before. */
export function latest(lifetime) {
  let controller;
  lifetime?.addEventListener("abort", () => controller?.abort());
  return () => {
    controller?.abort();
    controller = new AbortController();
    return lifetime?.aborted ? lifetime : controller.signal;
  };
}

export const wasAborted = (error) => error?.name === "AbortError";

async function send(path, body, signal) {
  const request = { signal };
  if (body !== undefined) {
    const raw = body instanceof Blob;
    request.method = "POST";
    request.body = raw ? body : JSON.stringify(body);
    request.headers = { "Content-Type": raw ? "application/octet-stream" : "application/json" };
  }
  const response = await fetch(`api/${path}`, request).catch(explainLoss);
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  signal?.throwIfAborted();
  throw new ApiError(refusal.error);
}

function explainLoss(error) {
  throw wasAborted(error) ? error : new ApiError(t("error.offline"));
}
