"""Looking at the page in a browser, as a person would."""

import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.waiting import PATIENCE_SECONDS
from voicecaller.rules import claims

TELEVISION = {"width": 1920, "height": 1080}
SMALL_TELEVISION = {"width": 1280, "height": 720}
LAPTOP = {"width": 1280, "height": 800}
SHORT_WINDOW = {"width": 1100, "height": 550}
TABLET = {"width": 1024, "height": 768}
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 640}
SIDEWAYS_PHONE = {"width": 844, "height": 390}
ZOOMED = {"width": 320, "height": 256}
"""A 1280 by 1024 window at 400%, as WCAG defines reflow."""

UPRIGHT = {"width": 390, "height": 664}
SIDEWAYS = {"width": 780, "height": 284}
"""What a phone's browser leaves for the page."""

in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)
in_own_tab = pytest.mark.parametrize("page", ["own_tab"], indirect=True)
"""For a test that does what cannot be undone, such as to fake the clock."""

_AXE = Path(__file__).parents[3] / ".cache/axe-core/node_modules/axe-core/axe.min.js"
_STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Measuring contrast is most of the work, so it is done once for each theme, at the stricter ratio.
# A theme changes nothing but colours.
_AUDIT = """async (tags) => {
  const contrastRatio = { normal: { expected: 7 }, large: { expected: 4.5 } };
  const checks = { "color-contrast": { options: { contrastRatio } } };
  const rules = { light: tags, dark: ["color-contrast", "link-in-text-block"] };
  const found = [];
  for (const [theme, runOnly] of Object.entries(rules)) {
    document.documentElement.dataset.theme = theme;
    const { violations } = await axe.run({ runOnly, checks, resultTypes: ["violations"] });
    for (const { id, nodes } of violations) found.push(...nodes.map((at) => `${id}: ${at.html}`));
  }
  return found;
}"""
# A word is seen if it is in one piece, and each corner of it is on the screen with nothing over it.
_UNSEEN_WORDS = """(parts, mayScroll) => parts.length ? parts.flatMap((part) => {
  const unseen = [];
  const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement.closest(".unseen, kbd")) continue;
    for (const { 0: word, index } of text.data.matchAll(/[^\\s-]+/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (mayScroll) {
        const page = getComputedStyle(document.documentElement);
        const [above, below] = [page.scrollPaddingTop, page.scrollPaddingBottom].map(parseFloat);
        const middle = (above + innerHeight - below) / 2;
        const { top, height } = range.getBoundingClientRect();
        (part.closest("dialog") ?? window).scrollBy(0, top + height / 2 - middle);
      }
      const pieces = [...range.getClientRects()].filter(({ width }) => width > 0);
      const isOnTop = (x, y) => part.contains(document.elementFromPoint(x, y));
      const isSeen = ({ left, right, top, bottom, height }) => [left + 2, right - 2].every(
        (x) => isOnTop(x, top + height / 4) && isOnTop(x, bottom - height / 4));
      if (pieces.length !== 1 || !isSeen(pieces[0])) unseen.push(word);
    }
  }
  return unseen;
}) : ["(nothing matches)"]"""
# One frame notices a new size, the next fits the page to it, and the third has drawn that.
_FRAMES_LATER = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
_SCROLLERS = """() => [...document.querySelectorAll("html, main *")].filter((part) =>
  (part.matches("html") || ["auto", "scroll"].includes(getComputedStyle(part).overflowY)) &&
  !part.matches("#captions") &&
  (part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)
).map((part) => part.id || part.tagName)"""


def zoomed(screen, zoom):
    """Enlarging a page leaves it fewer pixels, and draws each of them larger."""
    return {side: round(pixels / zoom) for side, pixels in screen.items()}


def sizes(**screens):
    return pytest.mark.parametrize("screen", screens.values(), ids=screens)


def each_size(page, *screens):
    """Resize the page to each in turn, as turning a phone does."""
    for screen in screens:
        page.set_viewport_size(screen)
        page.evaluate(_FRAMES_LATER)
        yield screen


def visit(page, url, screen=None):
    if screen:
        page.set_viewport_size(screen)
    page.goto(url)
    expect(page.locator("#controls button").first).to_be_attached()
    page.evaluate("document.fonts.ready.then(() => null)")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def answers(page):
    return page.locator("#answers button")


def open_menu(page):
    """Only My board has one."""
    if page.locator("#menu:not([open])").is_visible():
        page.get_by_text("Menu", exact=True).click()


def choose_view(page, name):
    open_menu(page)
    page.get_by_role("link", name=name, exact=True).click()


def choose_setting(page, name):
    open_menu(page)
    button(page, "Settings").click()
    page.get_by_label(name, exact=True).check()
    button(page, "Done").click()


def unseen_words(parts):
    return parts.evaluate_all(_UNSEEN_WORDS)


def unreachable_words(parts):
    """Those that cannot be read whole even by scrolling down the page."""
    return parts.evaluate_all(_UNSEEN_WORDS, True)


def has_focus(target):
    return target.evaluate_all("([target]) => target === document.activeElement")


def tab_to(page, target):
    """Whatever has the focus on the way must be seen."""
    expect(target).to_be_attached()
    for _ in range(60):
        page.keyboard.press("Tab")
        stop = page.locator(":is(button, a, summary):focus")
        assert unseen_words(stop) in ([], ["(nothing matches)"])
        if has_focus(target):
            return
    pytest.fail(f"Tab never reached {target}")


def playing(hall, calls, dealt="everyone"):
    hall.say(f"deal {dealt} a board")
    hall.call(calls)
    return hall


def call_until_a_win_for(hall, player):
    while not claims.can_claim(hall.game, player):
        hall.say("next")


def squares(page):
    return page.locator(".board td")


def assert_seen(*parts):
    """Every word of them can be read, whole, without scrolling."""
    assert_soon(lambda: [word for part in parts for word in unseen_words(part)] == [], *parts)


def assert_soon(condition, *parts):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, [(part, unseen_words(part)) for part in parts]
        time.sleep(0.05)


def scrollers(page):
    """The parts of the page that hold more than they show, other than the captions."""
    return page.evaluate(_SCROLLERS)


def smallest_type(parts):
    sizes = parts.evaluate_all("(all) => all.map((part) => getComputedStyle(part).fontSize)")
    return min(float(size.removesuffix("px")) for size in sizes)


def places(parts):
    return parts.evaluate_all("""(all) => all.map((part) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      return [x, y, width, height].map(Math.round);
    })""")


def violations(page):
    """What axe-core finds wrong with the page as it stands, in both themes."""
    assert _AXE.exists(), "There is no axe-core. Run the tests with scripts/test."
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_AXE.read_text(encoding='utf-8')} }}")
    return page.evaluate(_AUDIT, _STANDARDS)
