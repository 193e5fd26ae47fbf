// Debian's Chromium, driven by Playwright.
import { chromium } from "playwright-core";
import { systemProgram } from "./programs.ts";

export const chromiumPath = systemProgram("chromium");

export const launchBrowser = () =>
  chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });
