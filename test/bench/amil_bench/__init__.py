"""amil's benchmarks, with their peers, scorer and generators."""
