import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from generated_clients import OpenapiGenerator, OpenapiPythonClient

# Everything here is on loopback.
os.environ["no_proxy"] = "*"


@pytest.fixture(scope="session")
def server():
    """The URL of a server that trusts proxies on this host."""
    flags = ["--port=0", "--database-url=memory", "--trusted-proxies=127.0.0.1", "--think-ms=20", "--admin-key=admin"]
    with subprocess.Popen([os.environ["NOUGHTS_BINARY"], *flags], env={}, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://[\d.:]+", process.stderr.readline())[0]
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def document(server):
    return requests.get(f"{server}/openapi.json").json()


@pytest.fixture(scope="session")
def generated(document, tmp_path_factory):
    """A folder, on the import path, with the two packages that the commands in docs/clients.md make."""
    folder = tmp_path_factory.mktemp("generated")
    (folder / "openapi.json").write_text(json.dumps(document))
    manual = (Path(__file__).parents[2] / "docs/clients.md").read_text()
    for command in re.findall(r"^openapi-\S+ generate .*", manual, re.MULTILINE):
        # One of them leaves out what it does not understand, with only a warning.
        strictly = ["--fail-on-warning"] if command.startswith("openapi-python-client") else []
        subprocess.run([*command.split(), *strictly], cwd=folder, check=True)
    sys.path.append(str(folder))
    return folder


@pytest.fixture(scope="session")
def tags(document):
    operations = [operation for methods in document["paths"].values() for operation in methods.values()]
    return {operation["operationId"]: operation["tags"][0] for operation in operations}


@pytest.fixture(params=[OpenapiGenerator, OpenapiPythonClient])
def api(request, server, generated, tags):
    return request.param(server, tags)
