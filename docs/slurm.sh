#!/usr/bin/env bash
# Runs a sampling command of sim as a Slurm job array, and then merges its shards:
#
#   slurm.sh SHARDS FOLDER sim GAME FLAGS...
#
# The flags must include --seed. FOLDER is one that all nodes share, and gets
# result.json. Run it again after a failure: each shard goes on from its checkpoint.
# SBATCH_ARGS holds further options for the array, such as "-c 8 -t 2:00:00".
set -euo pipefail

case ${1-} in
--task)
  shards=$2 folder=$3
  shift 3
  # The count is passed on, since SLURM_ARRAY_TASK_COUNT changes when one task is resubmitted.
  exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --workers "${SLURM_CPUS_PER_TASK:-1}" \
    --checkpoint "$folder/shard-$SLURM_ARRAY_TASK_ID.json"
  ;;
--merge)
  exec "$3" merge "$2"/shard-*.json --out "$2/result.json"
  ;;
esac

if [ $# -lt 4 ] || ! [[ $1 =~ ^[1-9][0-9]*$ && " $* " =~ " --seed"[\ =] ]]; then
  echo "usage: $0 SHARDS FOLDER sim GAME --seed S FLAGS..." >&2
  exit 2
fi
shards=$1 folder=$2
shift 2
mkdir -p "$folder"
# shellcheck disable=SC2086
array=$(sbatch --parsable --job-name=sim --array="0-$((shards - 1))" --output="$folder/shard-%a.log" \
  ${SBATCH_ARGS-} "$0" --task "$shards" "$folder" "$@")
# The merge runs however the shards end, so that its log names those that are missing.
sbatch --job-name=sim-merge --dependency="afterany:${array%%;*}" --output="$folder/merge.log" \
  "$0" --merge "$folder" "$1"
