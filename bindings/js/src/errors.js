/** Why the package refused something. Branch on `code`, which is the server's wherever the server has one. */
export class EngineError extends Error {
  /** @param {{code: string, detail: string, field?: string}} problem @param {ErrorOptions} [options] */
  constructor({ code, detail, field }, options) {
    super(detail, options);
    this.name = "EngineError";
    this.code = code;
    /** The JSON field at fault, where there is one. */
    this.field = field;
  }
}

/** @param {string} field @param {string} detail @param {unknown} [cause] */
export function invalid(field, detail, cause) {
  return new EngineError({ code: "invalid_request", detail: `${field}: ${detail}`, field }, cause ? { cause } : {});
}
