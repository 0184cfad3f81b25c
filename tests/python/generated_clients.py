"""One way to call either generated client, by an operation's name."""

import importlib
import json


class Refused(Exception):
    def __init__(self, problem):
        self.problem = problem


class OpenapiGenerator:
    def __init__(self, url, tags):
        self.url, self.tags = url, tags
        self.package = self.models = importlib.import_module("openapi_client")

    def function(self, operation, token=None):
        client = self.package.ApiClient(self.package.Configuration(host=self.url, access_token=token))
        return getattr(getattr(self.package, f"{self.tags[operation].title()}Api")(client), operation)

    def call(self, operation, *path, token=None, body=None, **parameters):
        if body is not None:
            name = "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in type(body).__name__)
            parameters[name[1:]] = body
        try:
            return self.function(operation, token)(*path, **parameters)
        except self.package.ApiException as error:
            raise Refused(error.data) from error

    def as_json(self, model):
        return json.loads(json.dumps(self.package.ApiClient().sanitize_for_serialization(model)))


class OpenapiPythonClient:
    def __init__(self, url, tags):
        self.url, self.tags = url, tags
        self.package = importlib.import_module("noughts_client")
        self.models = importlib.import_module("noughts_client.models")

    def function(self, operation):
        return importlib.import_module(f"noughts_client.api.{self.tags[operation]}.{operation}").sync_detailed

    def call(self, operation, *path, token=None, **parameters):
        client = self.package.AuthenticatedClient(self.url, token) if token else self.package.Client(self.url)
        client.raise_on_unexpected_status = True
        with client:
            response = self.function(operation)(*path, client=client, **parameters)
        if response.status_code >= 400:
            raise Refused(response.parsed)
        return response.parsed

    def as_json(self, model):
        return model.to_dict()
