/** The demo page. `state/` decides, `work/` encrypts and decrypts, and `view/` draws. */
import { mount } from "../ui/mount.js";
import { createStore } from "../ui/store.js";
import { runJobs } from "./runner.js";
import { INITIAL } from "./state/state.js";
import { Page } from "./view/page.js";
import { acceptDrops, warnOfUnsavedKey } from "./window.js";
import { FILE_ACTIONS } from "./work/file-actions.js";
import { TEXT_ACTIONS } from "./work/text-actions.js";

const store = createStore(INITIAL);
mount(store, (state) => <Page state={state} update={store.update} />);
runJobs(store, "text", TEXT_ACTIONS);
runJobs(store, "file", FILE_ACTIONS);
acceptDrops(store);
warnOfUnsavedKey(store);
