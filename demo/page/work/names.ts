/** The names of results. */

/** What browsers and file managers add to the name of a second copy. */
const COPY_MARK = String.raw`(?: ?\(\d{1,3}\)|[ -]\d{1,2}| (?:- )?copy)`;
const SEALED = new RegExp(String.raw`^(.+)\.lwc${COPY_MARK}*(?:\.txt)?$`, "i");
/** An extension has a letter, unlike the end of "app-1.2-3". */
const MARK_AFTER_EXTENSION = new RegExp(String.raw`(.)(\.\d?[a-z][a-z\d]*)(${COPY_MARK}+)$`, "i");

export function sealedName(name: string): string {
  return `${name}.lwc`;
}

/** "photo.jpg (1).lwc" gives "photo (1).jpg", which still opens as a picture. */
export function openedName(name: string): string {
  return SEALED.exec(name)?.[1]?.replace(MARK_AFTER_EXTENSION, "$1$3$2") ?? `${name}.decrypted`;
}
