"""The extension that JupyterLab's server loads.

A widget's state may hold the reader's input, so it is saved beside the notebook, and not in it.
"""

import json
import re
import sys
from contextlib import suppress
from inspect import iscoroutinefunction
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from aoc_helpers.lab import STATE, VIEW, Json, widgets_in
from aoc_helpers.player import saves


class BookKernelManager(ServerKernelManager):
    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        command = super().format_kernel_cmd(extra_arguments)
        if command[0] == sys.executable and "ipykernel_launcher" in command:
            command.append("--IPKernelApp.extra_extensions=aoc_helpers.lab.kernel")
        return command


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)  # Or TCP adds 40 ms to every key in a playground.
        return super().connect()


def _load_jupyter_server_extension(app: Any) -> None:
    files, get = app.contents_manager, app.contents_manager.get

    async def get_with_widgets(path: str, *args: Any, **kwargs: Any) -> Any:
        model = await get(path, *args, **kwargs)
        if model["type"] == "notebook" and model["content"]:
            put_widgets_back(model["content"], Path(files.root_dir, path.strip("/")))
        return model

    def before_saving(model: Json, path: str, **_: object) -> None:
        if model["type"] == "notebook":
            take_widgets_out(model["content"], Path(files.root_dir, path.strip("/")))

    files.register_pre_save_hook(before_saving)
    if iscoroutinefunction(get):  # Jupyter has no hook for opening a file.
        files.get = get_with_widgets


def take_widgets_out(notebook: Json, path: Path) -> None:
    """JupyterLab sends only those whose kernel is alive. The rest are in the earlier save."""
    if not path.exists() and not outputs_of(notebook):
        notebook["metadata"].setdefault("saves", saves.new_name(path))
    file = saves.folder_of(path, notebook["metadata"].get("saves", "")) / "players.json"
    known = saves.load(file).get("state", {}) | widgets_in(notebook)
    with suppress(OSError, ValueError):  # Earlier releases kept them in the notebook.
        known = widgets_in(json.loads(path.read_bytes())) | known
    notebook["metadata"].pop("widgets", None)
    shown = []
    for output in outputs_of(notebook):
        if view := output["data"].pop(VIEW, None):  # Left there, it would hide the picture.
            output.setdefault("metadata", {})[VIEW] = view
            shown += {view["model_id"]} & known.keys()
    if shown or file.exists():
        notebook["metadata"]["saves"] = file.parent.name
        saves.save(file, {"state": with_parts(shown, known)})


def put_widgets_back(notebook: Json, path: Path) -> None:
    known = saves.load(saves.folder_of(path) / "players.json").get("state", {})
    for output in outputs_of(notebook):
        if (view := output["metadata"].get(VIEW)) and view["model_id"] in known:
            output["data"][VIEW] = view
            state = {"version_major": 2, "version_minor": 0, "state": known}
            notebook["metadata"]["widgets"] = {STATE: state}


def outputs_of(notebook: Json) -> list[Json]:
    return [out for cell in notebook["cells"] for out in cell.get("outputs", []) if "data" in out]


def with_parts(shown: list[str], known: Json) -> Json:
    """Those widgets, their parts, and the links between them."""
    parts = {key: re.findall(r"IPY_MODEL_(\w+)", json.dumps(known[key]["state"])) for key in known}
    queue = list(shown)
    for key in queue:
        queue += [part for part in parts[key] if part in known and part not in queue]
    links = [key for key in known if known[key]["model_name"].endswith("LinkModel")]
    queue += [key for key in links if set(parts[key]) <= set(queue)]
    return {key: known[key] for key in queue}
