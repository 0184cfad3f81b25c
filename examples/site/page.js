// The site's page. The server's address and the user's token both come from the site's own backend.

/** @returns {Promise<{ url: string, token?: string, name?: string, points?: number }>} */
const session = async () => (await fetch("session")).json();
const token = async () => (await session()).token;
const [form, points, find, state, board] = document.querySelectorAll("form, #points, #find, #state, noughts-game");

async function showPoints() {
  const user = await session().catch(() => undefined);
  points.textContent = user?.name ? `${user.name}’s points: ${user.points}` : "Your points cannot be read just now.";
}

const { url, name } = await session();
form.hidden = Boolean(name);
if (name) {
  state.textContent = "Reaching the game server…";
  const [{ Noughts }] = await Promise.all([import(`${url}/client/noughts.js`), import(`${url}/client/element.js`)]);
  const noughts = new Noughts({ token });
  board.token = token;
  board.addEventListener("change", ({ detail: game }) => (find.hidden = game.status === "in_progress"));
  // A reload goes on with the last game.
  board.game = (await noughts.listMyGames({ limit: 1 })).games[0]?.id;

  [find.hidden, state.textContent] = [false, ""];
  find.onclick = async () => {
    [find.disabled, state.textContent] = [true, "Looking for an opponent…"];
    try {
      board.game = (await noughts.seek({ rated: true, turn_seconds: 300 })).id;
      state.textContent = "";
    } catch (problem) {
      state.textContent = problem.message;
    }
    find.disabled = false;
  };
  // Only the backend gives points, once the webhook has come.
  setInterval(showPoints, 2000);
  showPoints();
}
