// Starts Swagger UI, aimed at wherever this page is served from.

/** @type {(options: object) => void} */
const startSwaggerUi = Reflect.get(globalThis, "SwaggerUIBundle");

const spec = await (await fetch("openapi.json")).json();
spec.servers = [{ url: new URL(".", location.href).href.replace(/\/$/, "") }];
startSwaggerUi({ spec, dom_id: "#swagger-ui", deepLinking: true, validatorUrl: null });
