"""FastMCP, with a session for each client and JSON replies."""

import asyncio
import json
import os

os.environ.update(FASTMCP_CHECK_FOR_UPDATES="off", FASTMCP_LOG_LEVEL="ERROR")

import httpx
from fastmcp import FastMCP
from listen import listen


def import_api(text):
    server = FastMCP.from_openapi(json.loads(text), client=httpx.AsyncClient(base_url="http://127.0.0.1"))
    return len(asyncio.run(server.list_tools()))


def serve(settings):
    server = FastMCP.from_openapi(settings["openApi"], client=httpx.AsyncClient(base_url=settings["apiUrl"]))
    listen(server.http_app(path="/mcp", json_response=True), settings["port"])
    return {}
