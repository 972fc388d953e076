/** The text of --help. */
import { KEY_VARIABLE } from "./arguments.js";

export const HELP = `Encrypts files of any size with Elephant.

Usage:
  elephant-lwc keygen  -o KEYFILE
  elephant-lwc encrypt (-k KEYFILE | -p) [INPUT] [-o OUTPUT]
  elephant-lwc decrypt [-k KEYFILE | -p] [INPUT] [-o OUTPUT] [--range FIRST-LAST]
  elephant-lwc inspect [INPUT] [--json]
  elephant-lwc build-native

INPUT and OUTPUT are standard input and output when absent or "-".
decrypt and inspect recognise streams and envelopes, and say which key they need.
build-native compiles the add-on that makes Elephant faster. It needs GCC or Clang.

Keys:
  -k, --key-file FILE         Read the key from FILE. Without this, it is read
                              from the environment variable ${KEY_VARIABLE}.
      --key-env NAME          Read the key from the variable NAME instead.
      --context TEXT          Derive the key for TEXT, to decrypt the envelope of
                              a derived keyring. Repeat it for each derivation.

Passphrases:
  -p, --passphrase            Ask for a passphrase on the terminal. Given no key
                              option, decrypt asks by itself if it needs one.
      --passphrase-file FILE  Read the passphrase from the one line of FILE.
      --passphrase-env NAME   Read the passphrase from the variable NAME.
      --cost N                Encrypt at a cost from 10 (1 MiB) to 20 (1 GiB).
                              Each step doubles time and memory. The default is 17.
      --max-cost N            Decrypt up to this cost. The default is 18.

Options:
  -o, --output FILE           Write to FILE, which appears only when complete.
  -f, --force                 Replace FILE if it exists.
  -a, --algorithm NAME        Encrypt with delirium (the default), dumbo, jumbo,
                              xoodyak or ascon-aead128.
      --chunk-size BYTES      Encrypt in chunks of 256, 512, ... or 65536 (the default).
      --associated-data TEXT  Bind the file to TEXT, which decrypt then needs too.
      --range FIRST-LAST      Decrypt only these bytes of a file, counted from 0
                              and both included. FIRST- goes on to the end.
  -q, --quiet                 Show no progress.
  -h, --help                  Show this text.
      --version               Show the version.

A key is 16 random bytes: hex, base64, an array or a JWK, bare, in quotes or on
a .env line. A passphrase is not a key.
The exit code is 0 for success, 1 for a failure and 2 for wrong usage.`;
