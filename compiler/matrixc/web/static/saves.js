// Hearing of saves. `shown` is the element that says which save the page was made from.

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
