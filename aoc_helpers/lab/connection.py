"""Jupyter's link from a kernel to the browser, with Nagle's algorithm off.

A reply is several small messages. By default TCP holds the rest until the first is acknowledged,
which adds 40 ms to every key in a playground.
"""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
