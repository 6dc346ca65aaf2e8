import os
import re

import pytest

from tools.browser import CHROMIUM, Lab, chromium


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not on PATH, and CHROMIUM is not set")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def new_page(browser):
    """Opens pages that fail their test on a script error or a request to the outside."""
    pages, trouble = [], []

    def refuse(route):
        trouble.append(route.request.url)
        route.abort()

    def open_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | options)
        context.set_default_timeout(30_000)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        pages.append(context.new_page())
        pages[-1].on("pageerror", lambda error: trouble.append(error))
        return pages[-1]

    yield open_page
    for page in pages:
        if not page.is_closed():
            page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")
        page.context.close()
    assert not trouble


@pytest.fixture
def page(new_page):
    return new_page(device_scale_factor=2)
