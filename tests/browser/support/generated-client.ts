// A client with no types but those generated from the OpenAPI document.

import createClient from "openapi-fetch";
import type { ErrorCode, Game, paths } from "../generated/noughts-api.js";

type Json = "application/json" | "application/problem+json";

function succeeded<Data>({ data, error }: { data?: Data; error?: { detail: string } }): Data {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

/** Seats two players, who follow the analysis to the end and then try one move too many. */
export async function playPerfectGame(baseUrl: string): Promise<{ game: Game; refusal?: ErrorCode }> {
  const api = createClient<paths, Json>({ baseUrl });
  const created = succeeded(await api.POST("/games", { body: { access: "public", size: 4 } }));
  const path = { id: created.id };
  let game = succeeded(await api.POST("/games/{id}/players", { params: { path }, body: { name: "Ali" } }));
  const tokens = [created, game].map((seated) => ({ Authorization: `Bearer ${seated.tokens?.[0].token}` }));

  while (game.turn) {
    const { best } = succeeded(await api.GET("/games/{id}/analysis", { params: { path } }));
    const params = { path, header: { "If-Match": `"${game.version}"`, "Idempotency-Key": crypto.randomUUID() } };
    game = succeeded(
      await api.POST("/games/{id}/moves", { params, headers: tokens[game.turn.number - 1], body: best }),
    );
  }
  const late = await api.POST("/games/{id}/moves", { params: { path }, headers: tokens[1], body: { cell: 16 } });
  return { game, refusal: late.error?.code };
}

/** Each of these fails the type check if the document loosens to allow it. */
export type Forbidden = [
  // @ts-expect-error: `turn` can be null.
  Game["turn"]["name"],
  // @ts-expect-error: a game has no such field.
  Game["score"],
  // @ts-expect-error: the statuses are a closed set.
  Record<Game["status"], true>["paused"],
];
