import json
import os
from contextlib import ExitStack

import pytest

from tests.browser.driver import VIEWPORT, watched_page
from tests.releases.worked import worked
from tools.browser import CHROMIUM, Lab, chromium

# ipywidgets' get_model looks for a saved widget for 2 s, but not after its last pause. If the
# widgets are restored in that pause, "model not found" stays for good. So its clock stands still.
WAIT_FOR_MODELS = """{
  const { now } = Date;
  Date.now = () => (new Error().stack.split("\\n")[2]?.includes("get_model") ? 0 : now());
}"""


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not on PATH, and CHROMIUM is not set")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("lab"))
    lab.folder.mkdir()
    for version in 1, 2, 3:
        (lab.folder / f"version {version}.ipynb").write_text(json.dumps(worked(version)))
    with lab:
        yield lab


@pytest.fixture
def new_page(browser):
    trouble = []
    with ExitStack() as pages:
        yield lambda **options: pages.enter_context(watched_page(browser, trouble, **options))
    assert not trouble


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def watched_tab(browser, lab):
    trouble = []
    with watched_page(browser, trouble) as page:
        page.add_init_script(WAIT_FOR_MODELS)
        yield page, trouble


@pytest.fixture
def tab(lab, watched_tab):
    """A page for `lab`. All tests share it, since loading JupyterLab was most of their time."""
    page, trouble = watched_tab
    page.set_viewport_size(VIEWPORT)
    trouble.clear()
    yield page
    assert not trouble
