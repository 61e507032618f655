#!/bin/bash
# Many graphs, one for each task. Line N of the list names a folder with edges.txt and
# features.mtx, which gets embedding.npy and report.json. Further arguments go to `amil embed`.
#
#   sbatch --array=1-$(wc -l <folders.txt) job_array.sbatch folders.txt --dimensions 32
#
#SBATCH --job-name=amil-array
#SBATCH --cpus-per-task=4
#SBATCH --mem=8G
#SBATCH --time=00:10:00
set -eu

folder=$(sed -n "${SLURM_ARRAY_TASK_ID}p" "$1")
cd "${folder:?$1 has no line $SLURM_ARRAY_TASK_ID}"
exec amil embed --edges edges.txt --features features.mtx \
  --output embedding.npy --report report.json "${@:2}"
