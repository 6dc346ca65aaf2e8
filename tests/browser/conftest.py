import os
import re

import pytest

from tools.browser import CHROMIUM, chromium, jupyterlab


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not on PATH, and CHROMIUM is not set")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error or a request to the outside."""
    context = browser.new_context(viewport={"width": 1280, "height": 1000}, device_scale_factor=2)
    context.set_default_timeout(30_000)
    page, trouble = context.new_page(), []

    def refuse(route):
        trouble.append(route.request.url)
        route.abort()

    context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
    page.on("pageerror", lambda error: trouble.append(error))
    yield page
    page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")
    context.close()
    assert not trouble
