// The messages between the page and its workers.

import type { News, PageReply, PageRequest } from "./protocol";

type Arguments<Ask> = Omit<Extract<PageRequest, { ask: Ask }>, "ask">;
type Reply<Ask> = Extract<PageReply, { ask: Ask }>["value"];

/** For each request: its arguments, and its reply. */
export type Calls = { [Ask in PageRequest["ask"]]: [Arguments<Ask>, Reply<Ask>] };

export type ToWorker = { module: WebAssembly.Module } | { words: Uint8Array } | { request: string };
export type FromWorker = News | { value: unknown } | { error: string; isFatal?: boolean };
