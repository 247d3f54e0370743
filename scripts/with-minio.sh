#!/usr/bin/env bash
# Runs a command beside a throw-away MinIO on loopback: with-minio.sh <command>...
# Bucket notifications to arn:minio:sqs::HOOK:webhook are posted to the port in HEATMASK_TEST_HOOK_PORT.
set -euo pipefail

tools="${XDG_CACHE_HOME:-$HOME/.cache}/heatmask/minio"
[ -x "$tools/bin/minio" ] || micromamba create -y -q -p "$tools" -c conda-forge minio-server >&2

free_port() {
  node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })'
}
port=$(free_port)
scratch=$(mktemp -d)
HEATMASK_TEST_HOOK_PORT=$(free_port)
export HEATMASK_TEST_HOOK_PORT HEATMASK_TEST_S3="http://127.0.0.1:$port" AWS_ENDPOINT_URL="http://127.0.0.1:$port"
export AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=testtest AWS_REGION=us-east-1 AWS_EC2_METADATA_DISABLED=true

MINIO_ROOT_USER=test MINIO_ROOT_PASSWORD=testtest MINIO_UPDATE=off MINIO_BROWSER=off MINIO_CALLHOME_ENABLE=off \
  MINIO_NOTIFY_WEBHOOK_ENABLE_HOOK=on MINIO_NOTIFY_WEBHOOK_ENDPOINT_HOOK="http://127.0.0.1:$HEATMASK_TEST_HOOK_PORT/" \
  "$tools/bin/minio" server --quiet --address "127.0.0.1:$port" --certs-dir "$scratch/certs" "$scratch/data" \
  >"$scratch/log" 2>&1 &
minio=$!
trap 'kill "$minio"; wait "$minio" || true; rm -rf "$scratch"' EXIT

curl -fs --noproxy '*' --retry 60 --retry-delay 1 --retry-all-errors "$HEATMASK_TEST_S3/minio/health/cluster" ||
  { cat "$scratch/log" >&2; exit 1; }
"$@"
