#!/usr/bin/env bash
# Plays a random free cell in every game in which the account is to move, until it is stopped or its key ends.
# Usage: bot.sh KEY. NOUGHTS_URL says where the server is.
set -euo pipefail
url=${NOUGHTS_URL:-http://localhost:8080} key=${1:?usage: bot.sh KEY}
call() { curl -fsS --retry 9 --retry-connrefused -H "Authorization: Bearer $key" "$url$1" "${@:2}"; }

while games=$(call '/me/games?turn=mine&wait=25&include=moves'); do
  jq -r --argjson random $RANDOM '.games[] | .columns as $width
    | ([range(.rows * $width) + 1] - [.moves[] | (.row - 1) * $width + .column]) as $free
    | "\(.id) \(.version) \($free[$random % ($free | length)])"' <<<"$games" |
    while read -r id version cell; do call "/games/$id/moves" -H "If-Match: $version" -d "cell=$cell" -o /dev/null || true; done
done
exit 1
