// What the operator has left open. The last answer is kept, so that a reload need not wait for it.

/** @import { Capabilities } from "../client/api.js" */

import { load, save } from "../lib/storage.js";
import { account } from "./account.js";
import { noughts } from "./server.js";

/** @returns {Capabilities} */
const open = () => load("capabilities") ?? { sign_up: true, guests: true, analysis: true, jwt_issuer: null };

export const may = {
  haveAccount: () => Boolean(account()) || open().sign_up,
  /** Lists of games, seeks, leaders and accounts. */
  browse: () => Boolean(account()) || open().guests,
  play: () => may.haveAccount() || may.browse(),
  analyse: () => may.browse() && open().analysis,
};

export async function readCapabilities() {
  save("capabilities", await noughts.getCapabilities({ token: null }));
}
