"""IBM's ContextForge on SQLite. It checks a token, as Splicebox does; its metrics, logs and rate limits are off."""

import asyncio
import os
import secrets

import httpx
from listen import listen

ADMIN = "admin@example.com"
SECRETS = "JWT_SECRET_KEY AUTH_ENCRYPTION_SECRET BASIC_AUTH_PASSWORD PLATFORM_ADMIN_PASSWORD DEFAULT_USER_PASSWORD"
OFF = """
    OTEL_ENABLE_OBSERVABILITY OBSERVABILITY_ENABLED MCPGATEWAY_CATALOG_ENABLED MCPGATEWAY_A2A_ENABLED LLMCHAT_ENABLED
    RATE_LIMITING_ENABLED RATE_LIMITING_REDIS_ENABLED STRUCTURED_LOGGING_ENABLED TOKEN_USAGE_LOGGING_ENABLED
    DB_METRICS_RECORDING_ENABLED METRICS_AGGREGATION_ENABLED COMPRESSION_ENABLED
"""

os.environ.update({name: f"Aa1-{secrets.token_urlsafe(48)}" for name in SECRETS.split()})
os.environ.update(dict.fromkeys(OFF.split(), "false"))
os.environ.update(
    DATABASE_URL=f"sqlite:///{os.getcwd()}/gateway.db",
    PLATFORM_ADMIN_EMAIL=ADMIN,
    CACHE_TYPE="memory",
    SSRF_ALLOW_LOCALHOST="true",
)

from mcpgateway.main import app
from mcpgateway.utils.create_jwt_token import create_jwt_token


def serve(settings):
    listen(app, settings["port"])
    user = {"email": ADMIN, "is_admin": True}
    token = asyncio.run(create_jwt_token({"sub": ADMIN}, expires_in_minutes=60, user_data=user, teams=None))
    headers = {"authorization": f"Bearer {token}"}
    [(path, item)] = settings["openApi"]["paths"].items()
    operation = item["get"]
    properties = {parameter["name"]: parameter["schema"] for parameter in operation["parameters"]}
    tool = {
        "name": operation["operationId"],
        "description": operation["description"],
        "url": settings["apiUrl"] + path,
        "integration_type": "REST",
        "request_type": "GET",
        "input_schema": {"type": "object", "properties": properties, "required": list(properties)},
    }
    saved = httpx.post(f"http://127.0.0.1:{settings['port']}/tools", json={"tool": tool}, headers=headers, timeout=60)
    assert saved.is_success, saved.text
    return {"headers": headers}
