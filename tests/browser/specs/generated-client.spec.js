import { expect, test } from "../support/fixtures.js";
import { playPerfectGame } from "../support/generated-client.ts";

test("a client generated from the document plays a game", async ({ server }) => {
  const { game, refusal } = await playPerfectGame(server.url);
  // Three in a row on 4×4 is a win in five moves for whoever starts.
  expect(game).toMatchObject({ status: "won", end_reason: "line", winner: { number: 1 } });
  expect(game.moves).toHaveLength(5);
  expect(refusal).toBe("game_over");
});
