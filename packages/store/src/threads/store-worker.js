// The worker when the store runs from source, as in tests. The build puts worker.ts, bundled, under this name.
import { register } from "tsx/esm/api";

register();
await import("./worker.ts");
