problem_format_version: 2025-09
name: Packing
uuid: UUID
type: scoring
limits:
  time_limit: 1  # seconds for each test
  memory: 512  # MiB
