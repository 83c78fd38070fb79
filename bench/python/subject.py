"""Runs a Python peer. It answers on Node's IPC channel, as harness/subject.mjs and harness/served.mjs do."""

import importlib
import json
import os
import resource
import signal
import sys
import tempfile
import time


def run(operation):
    began = time.perf_counter()
    tools = operation()
    wall_ms = (time.perf_counter() - began) * 1000
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {"tools": tools, "wallMs": wall_ms, "peakMb": peak / (2**20 if sys.platform == "darwin" else 2**10)}


def answers(messages):
    first = next(messages)
    peer = importlib.import_module(first["file"].removesuffix(".py"))
    if first.get("work") == "importApi":
        with open(first["settings"]["path"], encoding="utf-8") as file:
            text = file.read()
        yield {}
        for _ in messages:
            yield run(lambda: peer.import_api(text))
    else:
        yield peer.serve(first["settings"])
        for _ in messages:
            yield {"cpuUs": time.process_time() * 1e6}


signal.signal(signal.SIGTERM, lambda *_: sys.exit())
channel = int(os.environ["NODE_CHANNEL_FD"])
os.set_blocking(channel, True)
# Both peers read a .env in the folder that they start in, and one keeps its database there.
with tempfile.TemporaryDirectory(prefix="splicebox-bench-") as folder:
    os.chdir(folder)
    os.environ["HOME"] = folder
    for answer in answers(map(json.loads, open(channel, encoding="utf-8"))):
        os.write(channel, f"{json.dumps(answer)}\n".encode())
