"""What scripts/bench runs: the same workloads against cotile and against each alternative."""
