/** @type {(options: object) => unknown} */
const swaggerUi = Reflect.get(globalThis, "SwaggerUIBundle");

swaggerUi({
  url: "openapi.yaml",
  dom_id: "#reference",
  deepLinking: true,
  // The default would send the document to a validator on the internet.
  validatorUrl: null,
});
