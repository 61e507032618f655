#!/bin/bash
# One graph across nodes, which survives pre-emption and the time limit. All files must be on a
# file system that the nodes share.
#
#   sbatch many_nodes.sbatch --edges edges.txt --features features.npy --output embedding.npy
#
#SBATCH --job-name=amil-mpi
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=2
#SBATCH --cpus-per-task=16
#SBATCH --mem=128G
#SBATCH --time=01:00:00
#SBATCH --signal=USR1@60
#SBATCH --requeue
#SBATCH --open-mode=append
set -u

# A requeued job keeps its id, and so finds its checkpoint.
checkpoint=amil-$SLURM_JOB_ID.checkpoint

# --mpi joins the tasks into one job: pmix for Open MPI, pmi2 for MPICH and Intel MPI.
# Pre-emption sends SIGTERM: amil-mpi saves, and Slurm itself requeues the job.
srun --mpi="${SLURM_MPI_TYPE:-pmix}" --kill-on-bad-exit --cpus-per-task="$SLURM_CPUS_PER_TASK" \
  amil-mpi embed --checkpoint "$checkpoint" "$@"
status=$?

case $status in
  0) rm "$checkpoint" ;;
  138) scontrol requeue "$SLURM_JOB_ID" ;; # SIGUSR1: the time limit is near.
esac
exit $status
