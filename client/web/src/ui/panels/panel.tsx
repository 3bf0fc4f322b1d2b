import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** Buttons for the heading's right end. */
  actions?: ComponentChildren;
  /** The panel scrolls into view whenever this becomes another value. */
  reveal?: unknown;
  children?: ComponentChildren;
}

/** One section of a side bar. `OpenMap` lists them. */
export function Panel({ title, actions, reveal, children }: Props) {
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (reveal) section.current?.scrollIntoView({ block: "nearest" });
  }, [reveal]);
  return (
    <section ref={section} class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <div class="cluster">{actions}</div>
      </header>
      {children}
    </section>
  );
}
