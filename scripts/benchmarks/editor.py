"""The right-to-left editor in Chromium, with the server behind it. It needs `npm ci` in editors/."""

from importlib import import_module
from typing import Any

from benchmarks.measuring import BOOK, SENTENCE, Bench, Rows, duration, percentiles

_PARAGRAPH, _PARAGRAPHS = 10_000, 30
# A quick typist.
_BETWEEN_KEYS_MS = 100
# From the key to the end of the first frame after it, less the idle wait for that frame to begin.
_TIME_KEYS = """() => {
  window.times = [];
  const afterTask = (work) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = work;
    port2.postMessage(0);
  };
  let start, handled;
  addEventListener("input", () => (handled = performance.now()));
  addEventListener("beforeinput", () => {
    start = performance.now();
    requestAnimationFrame(() => {
      const frame = performance.now();
      afterTask(() => times.push((handled - start + performance.now() - frame) / 1000));
    });
  }, true);
}"""
_MOVE_CURSOR = "anchor => fake.view().dispatch({ selection: { anchor }, scrollIntoView: true })"
_SHOWN_AND_NOW = "[performance.getEntriesByName('first-contentful-paint')[0].startTime, performance.now()]"


def opening_and_typing(bench: Bench) -> Rows:
    flat = bench.text.replace("\n", " ")
    long = "\n\n".join(flat[at : at + _PARAGRAPH] for at in range(0, _PARAGRAPHS * _PARAGRAPH, _PARAGRAPH))
    texts = {
        f"a book of {BOOK:,} characters": bench.text[:BOOK],
        f"{_PARAGRAPHS} paragraphs of {_PARAGRAPH:,} characters": long,
    }
    with import_module("rtl_page").chromium(bench.folder) as opened:
        for name, text in texts.items():
            with opened(text, bench.folder / "book.txt") as page:
                page.wait_for_selector(".phrase", timeout=600_000)
                times = " / ".join(duration(each / 1000) for each in page.evaluate(_SHOWN_AND_NOW))
                yield f"Right-to-left editor, opening {name}: text shown / marks shown", times
                page.evaluate(_MOVE_CURSOR, len(text) // 2 + _PARAGRAPH // 2)
                keys, busy = typing(page)
                yield f"Right-to-left editor, drawing a key in {name}", percentiles(keys)
                yield f"Right-to-left editor, all of the page's processor time for a key in {name}", duration(busy)


def typing(page: Any) -> tuple[list[float], float]:
    """Types a sentence at the cursor. Gives the time to draw each key, and the page's processor time for one."""

    def busy() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    page.wait_for_timeout(2000)
    page.evaluate(_TIME_KEYS)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    before = busy()
    page.keyboard.type(SENTENCE, delay=_BETWEEN_KEYS_MS)
    return page.evaluate("times"), (busy() - before) / len(SENTENCE)
