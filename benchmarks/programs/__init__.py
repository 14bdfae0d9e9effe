"""The workloads as each peer's user would write them. These run in the peers' environment."""
