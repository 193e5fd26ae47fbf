import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { IconButton } from "./icon.tsx";

interface MenuItem {
  label: string;
  dangerous?: boolean;
  onChoose(): void;
}

/** A button that unfolds a list of actions. */
export function Menu({ label, items }: { label: string; items: MenuItem[] }): JSX.Element {
  const [open, setOpen] = useState(false);
  const menu = useRef<HTMLFieldSetElement>(null);
  const close = (): void => {
    setOpen(false);
    menu.current?.querySelector("button")?.focus();
  };
  return (
    // Safari gives a clicked button no focus, and gives it to the nearest element with a tabIndex.
    <fieldset
      ref={menu}
      class="menu"
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && close()}
      onFocusOut={({ relatedTarget }) => menu.current?.contains(relatedTarget as Node) || setOpen(false)}
    >
      <IconButton icon="more" label={label} aria-expanded={open} onClick={() => setOpen(!open)} />
      {open && (
        <div class="card menu-items">
          {items.map(({ label, dangerous, onChoose }) => (
            <button
              key={label}
              type="button"
              class={`button quiet ${dangerous ? "failed" : ""}`}
              onClick={() => {
                close();
                onChoose();
              }}
            >
              {label}
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
