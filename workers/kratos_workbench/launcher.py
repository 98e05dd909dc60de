"""Imports Kratos once, then starts a worker for each request on standard input.

Where it can, it forks. It must then only import: a child hangs if its parent ever ran an OpenMP
region on several threads. Elsewhere it is a spare that becomes the worker itself.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import os
import select
import signal
import sys
import threading
import traceback
from typing import NoReturn

from .kratos_types import Json
from .processes import exit_after, exit_status, redirect_output

INHERITED_DESCRIPTORS = 4096
WORKERS = {
    "operation": "kratos_workbench.operations",
    "job": "kratos_workbench.supervisor",
    "session": "kratos_workbench.session.worker",
}


def serve(forks: bool, preload: list[str], kinds: list[str]) -> None:
    """With no `kinds` of worker named, it serves them all."""
    # Electron leaks its sockets to what it starts. A job that held them would keep the window's
    # processes alive after the app was killed.
    os.closerange(3, INHERITED_DESCRIPTORS)
    # Kratos prints to standard output, so replies take over that pipe and leave it the log.
    replies = os.dup(1)
    os.dup2(2, 1)
    try:
        module_dir = import_kratos(preload, kinds or list(WORKERS))
    except Exception as error:
        traceback.print_exc()
        reply(replies, {"type": "failed", "message": f"{type(error).__name__}: {error}"})
        return
    forks = forks and has_one_thread()
    reply(replies, {"type": "ready", "module_dir": module_dir, "forks": forks})
    if forks:
        ForkServer(replies).run()
    else:
        become_worker(replies)


def import_kratos(preload: list[str], kinds: list[str]) -> str:
    import KratosMultiphysics

    for module in preload:
        # An application that is absent or broken is reported by the case that needs it.
        with contextlib.suppress(Exception):
            importlib.import_module(module)
    for kind in kinds:
        importlib.import_module(WORKERS[kind])
    # Children then neither scan nor copy the pages of what is already loaded.
    gc.freeze()
    return str(os.path.dirname(KratosMultiphysics.__file__))


def has_one_thread() -> bool:
    return len(os.listdir("/proc/self/task")) == 1


def reply(descriptor: int, message: Json) -> None:
    with contextlib.suppress(BrokenPipeError):
        os.write(descriptor, json.dumps(message).encode() + b"\n")


def run_worker(request: Json) -> NoReturn:
    redirect_output(request["log_file"])
    exit_after(lambda: sys.modules[WORKERS[request["kind"]]].main(request))


def become_worker(replies: int) -> None:
    line = sys.stdin.buffer.readline()
    if not line:
        return
    request = json.loads(line)
    reply(replies, {"type": "started", "id": request["id"], "pid": os.getpid()})
    if request["kind"] != "job":
        threading.Thread(target=exit_with_service, daemon=True).start()
    run_worker({**request, "forks": False})


def exit_with_service() -> None:
    os.read(0, 1)
    os._exit(1)


class ForkServer:
    def __init__(self, replies: int) -> None:
        self.replies = replies
        self.children: dict[int, Json] = {}
        self.child_ended, self.signal_pipe = os.pipe()
        os.set_blocking(self.signal_pipe, False)
        signal.set_wakeup_fd(self.signal_pipe)
        signal.signal(signal.SIGCHLD, lambda *_: None)

    def run(self) -> None:
        unread = b""
        while True:
            readable, _, _ = select.select([0, self.child_ended], [], [])
            if self.child_ended in readable:
                os.read(self.child_ended, 4096)
                self.reap()
            if 0 in readable:
                received = os.read(0, 65536)
                if not received:
                    self.exit_with_service()
                *lines, unread = (unread + received).split(b"\n")
                for line in lines:
                    self.fork(json.loads(line))

    def fork(self, request: Json) -> None:
        if not has_one_thread():
            raise RuntimeError("The launcher has started a thread, so it can no longer fork.")
        pid = os.fork()
        if pid == 0:
            self.become_child(request)
        self.children[pid] = request
        reply(self.replies, {"type": "started", "id": request["id"], "pid": pid})

    def become_child(self, request: Json) -> NoReturn:
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.setsid()
        no_input = os.open(os.devnull, os.O_RDONLY)
        os.dup2(no_input, 0)
        for descriptor in (no_input, self.replies, self.child_ended, self.signal_pipe):
            os.close(descriptor)
        run_worker({**request, "forks": True})

    def reap(self) -> None:
        while self.children:
            pid, status = os.waitpid(-1, os.WNOHANG)
            if pid == 0:
                return
            request = self.children.pop(pid)
            ended = {"type": "ended", "id": request["id"], "status": exit_status(status)}
            reply(self.replies, ended)

    def exit_with_service(self) -> NoReturn:
        for pid, request in self.children.items():
            if request["kind"] != "job":
                for kill in (os.killpg, os.kill):
                    with contextlib.suppress(ProcessLookupError):
                        kill(pid, signal.SIGKILL)
        os._exit(0)
