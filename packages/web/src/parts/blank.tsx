import type { ComponentChildren, JSX } from "preact";

/** What stands in a view's place when it has nothing to show. */
export function Blank({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="blank">
      <h2>{title}</h2>
      {children && <p class="muted">{children}</p>}
    </div>
  );
}
