// The library's requests and replies, paired by name.

import type { ListForm, Message, PageReply, PageRequest } from "./protocol";

export type Ask = PageRequest["ask"];
export type Arguments<Name extends Ask> = Omit<Extract<PageRequest, { ask: Name }>, "ask">;
export type Value<Name extends Ask> = Extract<PageReply, { ask: Name }>["value"];

/** A value with its notes, or else an error. */
export type Reply<Content = unknown> = { value?: Content; notes?: Message[]; error?: Message };

/** The file of a word list, and how to read it. */
export type ListFile = ListForm & { bytes: Uint8Array };

export type ToWorker = { module: WebAssembly.Module } | { list: ListFile } | { request: string };
/** While the work goes on, a reply is the best so far. */
export type FromWorker = { reply: Reply; isFinal: boolean; isFatal?: boolean };

export function message(text: string, field: string | null = null): Message {
  return { field, text, isAboutLayout: false };
}

/** WebAssembly throws only when its memory is used up. */
export const OUT_OF_ROOM: Reply<never> = {
  error: message("This is more than the browser has room for. Try a smaller puzzle."),
};

export function formOf({ name, layout, column }: ListFile): string {
  return JSON.stringify({ name, layout, column });
}
