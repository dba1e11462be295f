import os
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from web.served import PATIENCE, serving

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PLAYWRIGHT = ExitStack()

# Chromium's own toolbars and spare processes would take as long to start as the page does.
UNUSED_FEATURES = [
    "BackForwardCache",
    "InitialWebUI",
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
    "PreloadTopChromeWebUI",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "Translate",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
]
FLAGS = [
    "--disable-gpu",
    f"--disable-features={','.join(UNUSED_FEATURES)}",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # it never calls home
]


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


@cache
def browser():
    """It stays open from one file of tests to the next, as it takes seconds to start."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    PLAYWRIGHT.callback(browser.cache_clear)
    playwright = PLAYWRIGHT.enter_context(sync_playwright())
    return playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """While Playwright is open, other tests cannot run an event loop."""
    try:
        return (yield)
    finally:
        if "visit" not in getattr(nextitem, "fixturenames", ()):
            PLAYWRIGHT.close()


@pytest.fixture
def visit(request, server):
    """Opens an address of the page. A console error fails the test, as any breach of the
    Content-Security-Policy therefore does.

    The browser itself logs each refused request, so a test that provokes one passes `refusals`.
    """
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("ODDCOIN_REQUIRE_BROWSER") == "1" else pytest.skip
        stop(f"{request.node.name} needs chromium on PATH")
    errors, contexts = [], []

    def open_page(address="", *, at=server, refusals=False, **options):
        def logged(message):
            expected = refusals and message.text.startswith("Failed to load resource")
            if message.type in ("error", "warning") and not expected:
                errors.append(message.text)

        contexts.append(browser().new_context(**{"reduced_motion": "reduce"} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("console", logged)
        page.on("pageerror", errors.append)
        page.goto(at.url + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
