"""Jupyter's starter of kernels, which has ours load `kernel.py` as an IPython extension."""

import sys

from jupyter_server.services.kernels.kernelmanager import ServerKernelManager


class BookKernelManager(ServerKernelManager):
    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        command = super().format_kernel_cmd(extra_arguments)
        if command[0] == sys.executable and "ipykernel_launcher" in command:
            command.append("--IPKernelApp.extra_extensions=aoc_helpers.lab.kernel")
        return command
