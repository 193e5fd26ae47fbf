import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import type { IconName } from "../parts/icon.tsx";
import type { Address } from "./address.ts";

export interface View {
  /** The first part of its address. */
  name: string;
  Page: ComponentType<Address>;
  /** Its entry in the navigation. */
  entry?: { icon: IconName; label(): string };
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Sumeru`;
  }, [title]);
}
