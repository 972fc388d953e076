/** Of every mode on a block cipher. */
export const TAG_LENGTH = 16;

/** The text between two tags of COLM127. */
export const RUN_BYTES = 2032;
