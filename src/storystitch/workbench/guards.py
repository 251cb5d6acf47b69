"""Who may ask: the holder of the token, at our own address, from our own pages."""

from dataclasses import dataclass
from secrets import compare_digest

from flask import Response, abort, request

_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
}


@dataclass(frozen=True)
class Guard:
    port: int
    token: str

    @property
    def _cookie(self) -> str:
        return f"storystitch-{self.port}"  # All of a host's ports share its cookies.

    def admit(self) -> None:
        # Another name may be one that a web site has pointed at this computer.
        hosts = {f"{name}:{self.port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        if host not in hosts:
            abort(403, "The workbench answers only at the address that it printed.")
        if origin not in (None, f"http://{host}"):
            abort(403, "The workbench answers only its own pages.")
        if self._is_token(request.args.get("token")):
            return
        if not self._is_token(request.cookies.get(self._cookie)):
            abort(403, "Open the whole address that “storystitch serve” printed when it started.")
        if origin is None and request.method not in ("GET", "HEAD"):
            abort(403, "The workbench takes changes only from its own pages.")

    def seal(self, response: Response) -> Response:
        if self._is_token(request.args.get("token")) and response.status_code != 403:
            response.set_cookie(self._cookie, self.token, httponly=True, samesite="Lax")
        response.headers.update(_HEADERS)
        return response

    def _is_token(self, given: str | None) -> bool:
        return compare_digest((given or "").encode(errors="replace"), self.token.encode())
