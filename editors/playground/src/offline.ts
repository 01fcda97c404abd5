// The page's side of working offline.

import { notify, working } from "./notices";
import type { Asset } from "./protocol";
import { Refusal } from "./python";

let isAsked = false;

export function keepOffline(): void {
  if (isAsked) return;
  isAsked = true;
  // Without it, as in some private windows, everything works while there is a connection.
  Promise.resolve()
    .then(() => navigator.serviceWorker.register("offline.js"))
    .catch(() => {});
}

/** The service worker keeps whatever is fetched. */
export async function keepEverything(heavy: Asset[]): Promise<void> {
  await working("downloading…", async (signal) => {
    for (const { url } of heavy) {
      const response = await fetch(url, { signal });
      if (!response.ok) throw new Refusal("there is a new version of the site: reload the page");
      await response.blob();
    }
  });
  notify("all of the playground now works offline");
}
