"""Looking at the page in a browser."""

from pathlib import Path

from playwright.sync_api import expect

TELEVISION = {"width": 1920, "height": 1080}
TABLET = {"width": 1024, "height": 768}
PHONE = {"width": 390, "height": 844}
ZOOMED = {"width": 320, "height": 256}
"""A 1280 by 1024 window at 400%, as WCAG defines reflow."""

_AXE = Path(__file__).parents[2] / ".cache/axe-core/node_modules/axe-core/axe.min.js"
_STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
_AUDIT = """async (tags) => {
  const options = { runOnly: tags, rules: { "color-contrast-enhanced": { enabled: true } } };
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


def visit(page, url):
    page.goto(url)
    expect(button(page, "Repeat")).to_be_visible()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def violations(page):
    """What axe-core finds wrong with the page as it stands, in both themes."""
    assert _AXE.exists(), "There is no axe-core. Run the tests with scripts/test."
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8"))
    found = []
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        found += page.evaluate(_AUDIT, _STANDARDS)
    return found
