import { type House, type HouseOptions, openHouse } from "./house.ts";
import { createApp } from "./http/app.ts";
import { checkExposure, createGuard } from "./http/guard.ts";
import { listen } from "./http/listen.ts";
import type { Route } from "./http/route.ts";
import { allRoutes } from "./http/routes/index.ts";
import { metricsRoute } from "./http/routes/metrics.ts";

export interface ServeOptions extends HouseOptions {
  host: string;
  port: number;
  /** Routes from other packages. */
  routes?(house: House): Route[] | Promise<Route[]>;
}

export interface RunningHouse {
  url: string;
  house: House;
  /** Closes every run and stream, ends every agent, and frees the port and the data directory. */
  stop(): Promise<void>;
}

export async function serve({ host, port, routes, ...options }: ServeOptions): Promise<RunningHouse> {
  const { auth } = options.config;
  checkExposure(auth, host);
  const house = await openHouse(options);
  try {
    const listener = await listen(host, port, async () => {
      const further = [metricsRoute(house), ...((await routes?.(house)) ?? [])];
      const app = createApp(house, allRoutes(further), createGuard(auth, host));
      await house.recover();
      return app;
    });
    const stop = async (): Promise<void> => {
      await house.stop();
      await listener.close();
      await house.store.close();
    };
    return { url: listener.url, house, stop };
  } catch (error) {
    await house.store.close();
    throw error;
  }
}
