"""JupyterLab saves only the widgets whose kernel is alive, so a second day's save would lose all.

This hook keeps those from the earlier save, and drops those that no output shows any more.
"""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

STATE = "application/vnd.jupyter.widget-state+json"
VIEW = "application/vnd.jupyter.widget-view+json"


def keep_widgets(model: dict[str, Any], path: str, contents_manager: Any, **_: object) -> None:
    if model["type"] != "notebook":
        return
    notebook = model["content"]
    known = _models(notebook)
    with suppress(OSError, ValueError):  # A new notebook has no earlier save.
        known = (
            _models(json.loads(Path(contents_manager.root_dir, path.strip("/")).read_bytes()))
            | known
        )
    shown = []
    for cell in notebook["cells"]:
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if VIEW in data and data[VIEW]["model_id"] in known:
                shown.append(data[VIEW]["model_id"])
            elif "image/png" in data:
                data.pop(VIEW, None)  # So that its still shows, and not "model not found".
    state = {"version_major": 2, "version_minor": 0, "state": _needed(shown, known)}
    notebook["metadata"]["widgets"] = {STATE: state}


def _models(notebook: dict[str, Any]) -> dict[str, Any]:
    return dict(notebook.get("metadata", {}).get("widgets", {}).get(STATE, {}).get("state", {}))


def _needed(shown: list[str], known: dict[str, Any]) -> dict[str, Any]:
    """Those widgets, their parts, and the links between them."""
    parts = {key: re.findall(r"IPY_MODEL_(\w+)", json.dumps(known[key]["state"])) for key in known}
    queue = list(shown)
    for key in queue:
        queue += [part for part in parts[key] if part in known and part not in queue]
    links = [key for key in known if known[key]["model_name"].endswith("LinkModel")]
    queue += [key for key in links if set(parts[key]) <= set(queue)]
    return {key: known[key] for key in queue}
