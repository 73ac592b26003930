import { describe } from "node:test";
import { testJourneys } from "./engines/journeys.js";
import { LAPTOP, PHONE, Screen } from "./engines/screen.js";
import { startOldWebKit, startWebKit } from "./engines/webkit.js";

const openLaptop = () => Screen.open(startWebKit, LAPTOP);

describe("today's WebKit", () => {
  testJourneys("WebKit", { openLaptop, openPhone: () => Screen.open(startWebKit, PHONE) });
});

// Its window is narrow enough to get a phone's tabs, and so too narrow for the GM.
describe("a WebKit as old as iOS 16's, on the phone", () => {
  testJourneys("Old WebKit", { openLaptop, openPhone: () => Screen.open(startOldWebKit, { ...PHONE, width: 800, height: 600 }) });
});
