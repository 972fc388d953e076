/** A range of device numbers, with both ends. */
import { MAX_DEVICES } from "../packet.js";

export interface Devices {
  readonly first: number;
  readonly last: number;
}

export const ALL_DEVICES: Devices = { first: 0, last: MAX_DEVICES - 1 };

export function includes({ first, last }: Devices, device: number): boolean {
  return first <= device && device <= last;
}

export function nameOf({ first, last }: Devices): string {
  return `${first}-${last}`;
}

/** The runs of those of `devices` that are chosen. */
export function rangesOf(devices: Devices, isChosen: (device: number) => boolean): Devices[] {
  const ranges: { first: number; last: number }[] = [];
  for (let device = devices.first; device <= devices.last; device++) {
    if (!isChosen(device)) continue;
    const latest = ranges.at(-1);
    if (latest?.last === device - 1) latest.last = device;
    else ranges.push({ first: device, last: device });
  }
  return ranges;
}
