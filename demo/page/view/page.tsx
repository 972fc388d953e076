import type { JSX } from "preact";
import { FileCard } from "./file-card.js";
import type { Props } from "./props.js";
import { SecretCard } from "./secret-card.js";
import { TextCard } from "./text-card.js";

export function Page(props: Props): JSX.Element {
  return (
    <>
      <h1>Encrypt something</h1>
      <p class="lead">
        It all happens in this tab: the page stores nothing, and its policy forbids it to connect to
        anything. What you make here also opens with <code>npx elephant-lwc</code>.
      </p>
      <SecretCard {...props} />
      <div class="columns">
        <TextCard {...props} />
        <FileCard {...props} />
      </div>
    </>
  );
}
