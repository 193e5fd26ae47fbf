import { afterAll } from "vitest";
import { cleanUp } from "./house.ts";

afterAll(cleanUp);
