import { createHmac } from "node:crypto";

const SECRET = "a secret of at least thirty-two bytes";

export const JWT_FLAGS = { "--jwt-issuer": "site", "--jwt-audience": "noughts", "--jwt-secret": SECRET };

/** A token for that user, which is good for so many seconds. The server allows 30 more. */
export function jwt(name, seconds = 600) {
  const claims = { iss: "site", aud: "noughts", sub: name, name, exp: Math.floor(Date.now() / 1000) + seconds };
  const signed = [{ alg: "HS256" }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${signed}.${createHmac("sha256", SECRET).update(signed).digest("base64url")}`;
}
