"""The systems under test. Each does a job on the forwarding core."""
