#!/usr/bin/env bash
# Joins a waiting game and plays the first free cell each turn, long polling in between.
# Usage: join.sh GAME_ID [NAME]. NOUGHTS_URL says where the server is.
set -euo pipefail
game_url=${NOUGHTS_URL:-http://localhost:8080}/games/${1:?usage: join.sh GAME_ID [NAME]}

# Prints the answer, or ends the script with the error.
call() {
  local answer
  answer=$(curl -sS --fail-with-body --retry 5 --retry-connrefused "$@") || { echo "$answer" >&2; exit 1; }
  tail -n 1 <<<"$answer" # A failed try leaves its body above.
}

# With a random key, a retry cannot make the change twice.
change() {
  call -H "Idempotency-Key: $(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')" "$@"
}

game=$(change "$game_url/players" --data-urlencode "name=${2:-Robot}")
token=$(jq -r '.tokens[0].token // ""' <<<"$game")

while [ "$(jq -r .status <<<"$game")" = in_progress ]; do
  if [ "$(jq .turn.number <<<"$game")" = 2 ]; then
    cell=$(jq '.board | flatten | index(null) + 1' <<<"$game")
    game=$(change "$game_url/moves" -H "Authorization: Bearer $token" -d "cell=$cell" -d player=2)
  else
    game=$(call "$game_url?after=$(jq .version <<<"$game")")
  fi
done

curl -fsS "$game_url" -H 'Accept: text/plain'
