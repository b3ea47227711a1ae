"""What runs, times and reports a workload. It knows no puzzle."""
