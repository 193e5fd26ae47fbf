import type { Gateway, Session } from "@sumeru/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** What several views show of the house. Each part is undefined until it has arrived. */
interface Overview {
  name: string;
  gateways?: Gateway[];
  /** The latest active first. */
  sessions?: Session[];
}

export const OverviewContext = createContext<Overview>({ name: "" });
export const useOverview = (): Overview => useContext(OverviewContext);
