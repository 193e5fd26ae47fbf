import type { JSX } from "preact";

const ring = "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17z";

/** Strokes on a 24 by 24 grid. */
const icons = {
  alert: `${ring}M12 8v4.5M12 16v.01`,
  check: "M5 12.5l4.5 4.5L19 7.5",
  chevron: "M9.5 6l6 6-6 6",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  contrast: `${ring}M12 3.5v17M12 8h7M12 12h8M12 16h7`,
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  down: "M12 5v14M6 13l6 6 6-6",
  folder: "M3.5 6h6l2 2.5h9V19h-17z",
  fork: "M12 21v-8L5 6M12 13l7-7M4.5 11V5.5H10M19.5 11V5.5H14",
  home: "M4 11l8-7 8 7v9h-5.5v-6h-5v6H4z",
  lock: "M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  memory: "M6.5 4h11v16.5L12 16.5l-5.5 4z",
  moon: "M19.5 14.5A8 8 0 0 1 9.5 4.5a8.2 8.2 0 1 0 10 10z",
  more: "M5 11.5a.5.5 0 1 0 .01 0M12 11.5a.5.5 0 1 0 .01 0M19 11.5a.5.5 0 1 0 .01 0",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  play: "M8 5.5v13l10.5-6.5z",
  plus: "M12 5v14M5 12h14",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
  stop: "M7 7h10v10H7z",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 3v1M12 20v1M3 12h1M20 12h1M5.6 5.6l.8.8M17.6 17.6l.8.8M5.6 18.4l.8-.8M17.6 6.4l.8-.8",
  up: "M12 19V5M6 11l6-6 6 6",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4.5 15v5h15v-5",
};

export type IconName = keyof typeof icons;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" data-name={name} viewBox="0 0 24 24" aria-hidden="true">
      <path d={icons[name]} />
    </svg>
  );
}

type IconButtonProps = { icon: IconName; label: string } & JSX.ButtonHTMLAttributes<HTMLButtonElement>;

export function IconButton({ icon, label, ...button }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class="button quiet square" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}
