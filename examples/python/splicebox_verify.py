"""Checks that a request came from Splicebox. Standard library only."""

import base64
import hmac
import json
import re
import time


class VerificationError(Exception):
    """Answer 401. The message is the error code."""


def verify_request(method, target, headers, body, secrets, identity_secret=None, now=None):
    """Returns the visitor's identity, or None if the call carries none.

    `target` is the path and query as they arrived, still encoded; `body` is bytes; `secrets` is a string or a list.
    """
    now = time.time() if now is None else now
    keys = [secret for secret in ([secrets] if isinstance(secrets, str) else secrets) if secret]
    lowered = {name.lower(): value for name, value in headers.items()}
    timestamp, request_id, signature, request_signature, token = (
        lowered.get(f"x-splice-{name}", "")
        for name in ("timestamp", "request-id", "signature", "request-signature", "identity")
    )
    if not (timestamp and request_id and signature and request_signature):
        raise VerificationError("missing_signature")
    if not re.fullmatch(r"[0-9]{1,12}", timestamp) or abs(now - int(timestamp)) > 300:
        raise VerificationError("stale_timestamp")

    lines = "\n".join(["v1", timestamp, request_id, method.upper(), target, token, ""])
    for key in keys:
        body_is_signed = _same(signature, "sha256=" + _mac(key, f"{timestamp}.".encode() + body).hex())
        if _same(request_signature, "v1=" + _mac(key, lines.encode() + body).hex()) and body_is_signed:
            return _identity(token, identity_secret or key, now) if token else None
    raise VerificationError("bad_signature")


def _identity(token, key, now):
    signed, _, signature = token.rpartition(".")
    if not _same(signature, base64.urlsafe_b64encode(_mac(key, signed.encode())).decode().rstrip("=")):
        raise VerificationError("bad_identity")
    header, claims = (json.loads(base64.urlsafe_b64decode(part + "==")) for part in signed.split("."))
    if header.get("alg") != "HS256" or claims.get("iss") != "spliceai" or "exp" not in claims:
        raise VerificationError("bad_identity")
    if now >= claims["exp"]:
        raise VerificationError("expired_identity")
    return claims


def _mac(key, message):
    return hmac.digest(key.encode(), message, "sha256")


def _same(given, wanted):
    return hmac.compare_digest(given.encode(), wanted.encode())
