#!/bin/sh
# Drops a ball from 8 m and prints its height every quarter of a second, as JSON.
set -eu
room="${WEFT_URL:-http://127.0.0.1:8080}/r/drop"

curl -sS --fail-with-body -o /dev/null -X PUT "$room/scene" -d '{
  "settings": {"damping": 1},
  "objects": [{"id": 1, "kind": "ball", "at": [0, 8], "radius": 0.1}]
}'

# A batch has no ticks inside it but those it asks for.
curl -sS --fail-with-body "$room/rpc" -d '[
  {"jsonrpc": "2.0", "method": "world.reset"},
  {"jsonrpc": "2.0", "id": 1, "method": "world.step",
   "params": {"ticks": 60, "every": 15, "record": [{"quantity": "y", "id": 1}]}}
]'
