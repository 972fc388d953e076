/** What a result says of the browser that measured it. */
import { FORMAT, MAX_TEXT_LENGTH, type Measured, type Report } from "../results/report.js";

/** Set by vite.config.ts. */
declare const BUILD_ID: string;

/** Each browser also claims to be those that follow it here. */
const BROWSERS = [
  ["Edg", "Edge"],
  ["Firefox", "Firefox"],
  ["Chrome", "Chrome"],
  ["Version", "Safari"],
] as const;

function browserOf(agent: string): string {
  const [token, name = "A browser"] = BROWSERS.find(([token]) => agent.includes(`${token}/`)) ?? [];
  const version = new RegExp(`${token}/(\\d+)`).exec(agent)?.[1] ?? "";
  const system = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"].find((each) =>
    agent.includes(each),
  );
  return `${name} ${version}${system ? ` on ${system}` : ""}`;
}

export function originNow(): Omit<Report, keyof Measured> {
  const date = new Date();
  const time = date.toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
  });
  return {
    format: FORMAT,
    version: 1,
    label: `${browserOf(navigator.userAgent)}, ${time}`,
    date: date.toISOString(),
    runtime: navigator.userAgent.slice(0, MAX_TEXT_LENGTH),
    processor: `${navigator.hardwareConcurrency} threads`,
    build: BUILD_ID,
  };
}
