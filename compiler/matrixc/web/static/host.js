// All that a page asks of its server. The playground has a stand-in for this module.

export async function fetchPart(address, options = {}) {
  const response = await fetch(address, { ...options, headers: { "X-Preview": "1" } });
  // A character has been renamed.
  if (response.redirected) history.replaceState(null, "", response.url);
  return { status: response.status, text: await response.text() };
}

export const fetchPage = async (options) => (await fetchPart(location.href, options)).text;

// Loads the page afresh, where `kept` is then `state`.
export function reload(state) {
  history.replaceState(state, "");
  location.reload();
}

export const kept = history.state;

// `shown` is the element that says which save the page was made from.
export function followSaves(shown, onSave, setOffline = () => {}) {
  let saves;
  // A browser allows few connections to one server, so a tab that is out of sight gives up its own.
  function listen() {
    saves?.close();
    if (document.hidden) return;
    saves = new EventSource(shown.dataset.saves);
    saves.onerror = () => setOffline(true);
    saves.onmessage = ({ data }) => {
      setOffline(false);
      if (data !== shown.dataset.version) onSave();
    };
  }
  document.addEventListener("visibilitychange", listen);
  listen();
}
