/** The frame of a function on ARMv6-M, which pushes only low registers. r9 may be the platform's. */

/** The first two arguments then lie at these places. */
export const ARGUMENTS = ["[sp, #12]", "[sp, #16]"] as const;

export const PROLOGUE = [
  ...[".syntax unified", "push {r0, r1, r4-r7, lr}"],
  ...["mov r5, r8", "mov r6, r10", "mov r7, r11", "push {r5-r7}"],
];

export const EPILOGUE = [
  ...["pop {r5-r7}", "mov r8, r5", "mov r10, r6", "mov r11, r7"],
  "pop {r0, r1, r4-r7, pc}",
];
