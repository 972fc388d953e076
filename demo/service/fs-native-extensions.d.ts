/** Version 1.5.1 has no types. Version 1.6.0 has, but crashes Node 20 when it loads. */
declare module "fs-native-extensions" {
  /** Takes an exclusive lock on a file that is open for writing. False if another has it. */
  export function tryLock(fd: number): boolean;
}
