// Reads the OpenAPI document, and prints the types of its schemas and of each route's query.

import { json } from "node:stream/consumers";
import openapiTS, { astToString } from "openapi-typescript";

const { openapi, info, paths, components } = await json(process.stdin);
const { schemas } = components;

for (const { operationId, parameters = [] } of Object.values(paths).flatMap(Object.values)) {
  const query = parameters.filter((parameter) => parameter.in === "query");
  // The client takes one item in place of a list.
  const either = (schema) => (schema.items ? { oneOf: [schema, schema.items] } : schema);
  const properties = Object.fromEntries(query.map(({ name, schema, description }) => [name, { ...either(schema), description }]));
  const name = operationId.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
  if (query.some((parameter) => parameter.name !== "labels")) schemas[`${name}Query`] = { type: "object", properties };
}

const options = { rootTypes: true, rootTypesNoSchemaPrefix: true, defaultNonNullable: false };
console.log("// Made by scripts/generate-client.");
console.log(astToString(await openapiTS({ openapi, info, components: { schemas } }, options)).trimEnd());
