/** A failure that the user can act on. Commands print its message, without a stack trace. */
export class HdlError extends Error {}
