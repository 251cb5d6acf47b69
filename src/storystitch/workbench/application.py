"""The Flask application: its routes behind the guard, and one way to say what went wrong."""

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException

from storystitch.errors import CorrectionError, DatabaseError, InputError, OutputError
from storystitch.support import limits
from storystitch.workbench import compare_routes, download_routes, story_routes, telling_routes
from storystitch.workbench.bench import Bench
from storystitch.workbench.guards import Guard
from storystitch.workbench.messages import said_of
from storystitch.workbench.screens import screen

_STATUSES = {InputError: 400, OutputError: 400, CorrectionError: 409, DatabaseError: 503}


def create_app(bench: Bench, guard: Guard) -> Flask:
    app = Flask(__package__ or "")
    app.extensions["bench"] = bench
    app.config["MAX_FORM_MEMORY_SIZE"] = limits.MOTIFS.most * limits.MOTIF_LENGTH.most * 12
    app.before_request(guard.admit)
    app.after_request(guard.seal)
    for module in (telling_routes, story_routes, download_routes, compare_routes):
        app.register_blueprint(module.routes)

    @app.errorhandler(Exception)
    def fail(error: Exception) -> tuple[Response, int]:
        bench.recover_from(error)
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
        if isinstance(error, HTTPException):
            status = error.code or status
        if request.accept_mimetypes.best == "application/json":
            return jsonify(error=said_of(error)), status
        return screen("failure", message=said_of(error), status=status), status

    return app
