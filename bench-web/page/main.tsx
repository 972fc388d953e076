/** The benchmark page: its state drawn, and the browser's events that change it. */
import { mount } from "../../demo/ui/mount.js";
import { cancelRun, findAddresses, loadOwnAddress, store } from "./actions.js";
import { hasUnkeptRun, set } from "./state.js";
import { keepResults } from "./storage.js";
import { Page } from "./views/page.js";

const darkness = matchMedia("(prefers-color-scheme: dark)");
const followTheme = (): void => store.update(set({ isDark: darkness.matches }));

followTheme();
keepResults(store);
void loadOwnAddress();
void findAddresses();
mount(store, (state) => <Page state={state} />);

darkness.addEventListener("change", followTheme);
addEventListener("hashchange", loadOwnAddress);
addEventListener("beforeunload", (event) => {
  if (hasUnkeptRun(store.state)) event.preventDefault();
});
// So that a run which the visitor leaves keeps what it has.
addEventListener("pagehide", cancelRun);
