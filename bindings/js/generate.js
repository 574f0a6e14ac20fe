// Writes the files of src that are made from others: the API's types, the client, and the module as a script.

import { readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";
import { load } from "js-yaml";

/** @param {string} path */
const here = (path) => new URL(path, import.meta.url);

/** The reference lists a field's values in its description, since a closed `enum` would break clients when one is added. @param {any} schema */
function addEnums(schema) {
  if (typeof schema !== "object" || schema === null) return;
  const list = schema.description?.match?.(/(?:^|: )((?:`\w+`(?: \(the default\))?(?:, | or ))+`\w+`)[.,][^]*The list may grow/)?.[1];
  if (list && schema.type === "string") schema.enum = list.match(/(?<=`)\w+(?=`)/g);
  Object.values(schema).forEach(addEnums);
}

const { openapi, info, components: { schemas } } = /** @type {any} */ (load(readFileSync(here("../../openapi.yaml"), "utf8")));
addEnums(schemas);
writeFileSync(here("src/api.d.ts"), astToString(await openapiTS({ openapi, info, components: { schemas } }, { emptyObjectsUnknown: true })));

// The client has no imports, and so types of its own. In the package, the API's take their place.
/** @type {Record<string, string>} */
const SCHEMAS = { GameRecord: "Record" };
for (const name of ["Board", "Game", "Level", "Move", "NewGame", "Step", "Turn", "Verdict"]) SCHEMAS[name] = name;
const client = readFileSync(here("../../web/client.js"), "utf8").replace(
  /@typedef \{(?:(?!@typedef|\*\/)[^])*?\} (\w+)(?= [A-Z`]|\n| \*\/)/g,
  (whole, name) => (name in SCHEMAS ? `@typedef {import("./api.js").components["schemas"]["${SCHEMAS[name]}"]} ${name}` : whole),
);
writeFileSync(here("src/client.js"), `// @ts-nocheck\n${client}`);

writeFileSync(here("src/embedded.js"), `export default String("${readFileSync(here("src/match3.wasm"), "base64")}");\n`);
