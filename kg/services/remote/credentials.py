"""A store's credentials, from the environment. They make a header for any HTTP client, and stay out of messages."""

import os
import re
from base64 import b64encode

import httpx

from kg.errors import InputError, ServiceError
from kg.services.remote.redaction import shown_address
from kg.values.secrets import masked

USER, PASSWORD, TOKEN = "KG_STORE_USER", "KG_STORE_PASSWORD", "KG_STORE_TOKEN"


class Credentials:
    """A token goes with every request. A password waits for the server to ask, so Digest never exposes it."""

    def __init__(self) -> None:
        self._user, self._password = (os.fsencode(os.environ.get(name, "")) for name in (USER, PASSWORD))
        token = os.environ.get(TOKEN, "").strip()
        # Otherwise the HTTP client would quote the token in its complaint.
        if not re.fullmatch(r"(\w+ )?[!-~]*", token, re.ASCII):
            raise InputError(f"{TOKEN} holds a character that no token has.")
        if token and self._user:
            raise InputError(f"Set either {TOKEN} or {USER}, not both.")
        self._basic = b64encode(self._user + b":" + self._password).decode()
        self.secrets = [token.rpartition(" ")[2], self._basic if self._user else "", os.fsdecode(self._password)]
        self._fixed_header = token if " " in token else token and f"Bearer {token}"
        self._digest: httpx.DigestAuth | None = None

    def headers(self, url: str) -> dict[str, str]:
        """For one POST to this address."""
        if self._digest:
            return {"Authorization": next(self._digest.auth_flow(httpx.Request("POST", url))).headers["Authorization"]}
        return {"Authorization": self._fixed_header} if self._fixed_header else {}

    def take_challenge(self, url: str, challenges: list[str]) -> bool:
        """Learns from a 401's WWW-Authenticate headers how to sign in. Says whether to send the request again."""
        if not self._user:
            return False
        offered = [text for text in challenges if text.lower().startswith("digest ")]
        if not offered:
            self._fixed_header = f"Basic {self._basic}"
            return not self._digest
        digest, request = httpx.DigestAuth(self._user, self._password), httpx.Request("POST", url)
        flow = digest.auth_flow(request)
        next(flow)
        try:
            flow.send(httpx.Response(401, headers={"WWW-Authenticate": offered[0]}, request=request))
        except (httpx.ProtocolError, KeyError, ValueError, NotImplementedError):
            raise ServiceError(
                f"{masked(url)} asks for a kind of Digest authentication that is not supported."
            ) from None
        self._digest = digest
        return True

    def refusal(self, url: str, status: int) -> ServiceError:
        url = masked(url)
        if self._user or self._fixed_header:
            return ServiceError(
                f"{shown_address(url)} answered {status}: the credentials are wrong, or do not allow this."
            )
        return ServiceError(
            f"{shown_address(url)} answered {status}. To sign in, set {USER} and {PASSWORD}, or {TOKEN}."
        )
