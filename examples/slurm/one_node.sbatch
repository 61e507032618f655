#!/bin/bash
# One graph on one node. amil takes its threads and its memory limit from the allocation.
#
#   sbatch one_node.sbatch --edges edges.txt --features features.mtx --output embedding.npy
#
#SBATCH --job-name=amil
#SBATCH --cpus-per-task=16
#SBATCH --mem=32G
#SBATCH --time=00:30:00

exec amil embed "$@"
