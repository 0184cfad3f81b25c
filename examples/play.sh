#!/usr/bin/env bash
# Plays a whole 4×4 game with curl and jq. NOUGHTS_URL says where the server is.
set -euo pipefail
url=${NOUGHTS_URL:-http://localhost:8080}

id=$(curl -fsS "$url/games" -d '{
  "players": [{"name": "Adam", "symbol": "x"}, {"name": "Ali", "symbol": "o"}],
  "size": 4
}' | jq -r .id)

# The fifth move is to a taken cell. It is refused, and it stays Adam's turn.
for move in 1,1 2,2 3,3 4,4 2,2 2,1 1,2 1,3 1,4 2,4 2,3 3,2 3,1 4,1 4,2 3,4; do
  echo "> $move"
  curl -sS "$url/games/$id/moves" -H 'Accept: text/plain' -d "row=${move%,*}" -d "column=${move#*,}"
  echo
done

curl -fsS "$url/games/$id" | jq -c '{status, winner: .winner.name, winning_line}'
