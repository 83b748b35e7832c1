import { byId, element } from "./dom.js";

function typeOf(schema) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").pop();
    return [Object.assign(element("a", "", name), { href: `#${name}` })];
  }
  if (schema.anyOf) return schema.anyOf.flatMap((option, index) => [index && " or ", ...typeOf(option)]);
  if (schema.items) return ["list of ", ...typeOf(schema.items)];
  return [schema.enum?.join(", ") ?? schema.format ?? schema.type];
}

const bodyOf = (message) => (message.content ? typeOf(message.content["application/json"].schema) : []);
const row = (name, type, note) => element("tr", "", element("td", "", name), element("td", "", ...type), element("td", "", note));

function section(title, description, rows) {
  const table = element("table", "", ...rows);
  return Object.assign(element("section", "card", element("h3", "", title), element("p", "", description), table), { id: title });
}

const { paths, components } = await (await fetch("openapi.json")).json();
const endpoints = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, { description, requestBody, responses }]) =>
    section(`${method.toUpperCase()} ${path}`, description, [
      requestBody && row("Request", bodyOf(requestBody)),
      ...Object.entries(responses).map(([status, response]) => row(status, bodyOf(response), response.description)),
    ]),
  ),
);
const types = Object.entries(components.schemas).map(([name, { description, properties, required = [] }]) => {
  const rows = Object.entries(properties).map(([field, schema]) =>
    row(required.includes(field) ? `${field} (required)` : field, typeOf(schema), schema.description),
  );
  return section(name, description, rows);
});
byId("reference").append(element("h2", "", "Endpoints"), ...endpoints, element("h2", "", "Types"), ...types);
