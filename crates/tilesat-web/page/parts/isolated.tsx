// Markup from the library, which has escaped its text. A shadow root keeps its styles to itself.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export function Isolated({ id, markup }: { id: string; markup: string }): VNode {
  const host = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    if (root) {
      root.innerHTML = markup;
    }
  }, [markup]);

  return <div ref={host} id={id} aria-hidden="true" />;
}
